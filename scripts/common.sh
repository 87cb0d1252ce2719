# shellcheck shell=bash
# Set-up that the other scripts share. They source it from the project's root.

build_packages=(g++ cmake make ninja-build ccache libboost1.81-dev libboost-json1.81-dev
  libboost-url1.81-dev libyaml-cpp-dev libfmt-dev libcli11-dev libssl-dev libre2-dev zlib1g-dev)

# Installs those of the named Debian packages that are missing.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "Not a Debian system, so these are taken to be installed: $*" >&2
    return
  fi
  local missing=() as_root=() package
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  # CI runs several scripts at once, and apt does not wait for its own locks.
  flock /etc/apt "${as_root[@]}" apt-get update -qq
  flock /etc/apt "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# build TARGET [CMAKE_OPTION...]
build() {
  install_packages "${build_packages[@]}"
  cmake -S . -B build -G Ninja --log-level=WARNING "${@:2}"
  cmake --build build --target "$1" --parallel "$(nproc)"
}

test_packages=(libgtest-dev libgmock-dev librapidcheck-dev python3 python3-yaml python3-jsonschema
  openssl git pre-commit dpkg-dev file zsh fish docker-registry chromium fonts-dejavu-core
  qemu-system-x86 iproute2 e2fsprogs)

# use_conda_tools NAME PACKAGE...: puts them on PATH, if micromamba is there to fetch them once.
use_conda_tools() {
  local tools="${XDG_CACHE_HOME:-$HOME/.cache}/schedlint/$1"
  if [[ ! -d $tools/bin ]] && command -v micromamba >/dev/null; then
    micromamba create -y -q -p "$tools" -c conda-forge "${@:2}"
  fi
  export PATH="$tools/bin:$PATH"
}

# Debian has it only in the server's package. That is unpacked and not installed, so no server starts.
use_promtool() {
  local tools="${XDG_CACHE_HOME:-$HOME/.cache}/schedlint/prometheus"
  if [[ ! -d $tools/usr ]] && command -v apt-get >/dev/null; then
    mkdir -p "$tools"
    (cd "$tools" && apt-get download -qq prometheus && dpkg-deb --extract prometheus_*.deb . && rm prometheus_*.deb)
  fi
  export PATH="$tools/usr/bin:$PATH"
}

# Debian has no Kubernetes servers.
use_kubernetes_tools() {
  use_conda_tools helmfile-1.5.2 helmfile=1.5.2 # It brings a Helm, which the next ones hide.
  use_conda_tools helm-3 kubernetes-helm=3.19
  HELM3=$(command -v helm || true)
  export HELM3
  use_conda_tools kubernetes-1.34.3 kubernetes-{server,client}=1.34.3 kubernetes-helm=4 etcd
  use_conda_tools checkers kustomize actionlint conftest
  use_promtool
}

# build_sanitized address|thread TARGET...: with Clang, in build-address or build-thread.
build_sanitized() {
  local flags="-O0 -fsanitize=thread"
  [[ $1 == thread ]] || flags="-O1 -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all"
  install_packages "${build_packages[@]}" "${test_packages[@]}" clang-19 libclang-rt-19-dev llvm-19
  cmake -S . -B "build-$1" -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER=clang++-19 \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS="$flags -gline-tables-only -D_GLIBCXX_ASSERTIONS -w" \
    -DSCHEDLINT_TESTS=ON -DSCHEDLINT_STATIC=OFF
  cmake --build "build-$1" --target "${@:2}" --parallel "$(nproc)"
}
