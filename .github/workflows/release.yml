# It has been checked with actionlint, and has never been run.
name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read

jobs:
  linux:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    container: debian:12
    steps:
      - uses: actions/checkout@v7
      - run: scripts/package
      - run: build/schedlint lint --snapshot examples/cluster.yaml examples/fixed
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.runner }}
          path: |
            build/packages/*.tar.gz
            build/packages/*.deb

  macos:
    strategy:
      matrix:
        runner: [macos-15-intel, macos-15]
    runs-on: ${{ matrix.runner }}
    # Apple's library lacks parts of C++20, so GCC builds schedlint and the C++ libraries it links.
    env:
      CC: gcc-14
      CXX: g++-14
    steps:
      - uses: actions/checkout@v7
      - run: brew install gcc@14 ninja fmt cli11 openssl@3
      - name: Build Boost, yaml-cpp and RE2
        working-directory: ${{ runner.temp }}
        run: |
          curl -fsSL https://github.com/boostorg/boost/releases/download/boost-1.86.0/boost-1.86.0-cmake.tar.gz | tar -xz
          curl -fsSL https://github.com/jbeder/yaml-cpp/archive/refs/tags/0.8.0.tar.gz | tar -xz
          curl -fsSL https://github.com/google/re2/archive/refs/tags/2022-06-01.tar.gz | tar -xz
          for source in boost-1.86.0 yaml-cpp-0.8.0 re2-2022-06-01; do
            cmake -S "$source" -B "$source/build" -G Ninja -DCMAKE_BUILD_TYPE=Release \
              -DCMAKE_INSTALL_PREFIX="$RUNNER_TEMP/prefix" -DCMAKE_POLICY_VERSION_MINIMUM=3.5 \
              '-DBOOST_INCLUDE_LIBRARIES=asio;beast;json;locale;unordered;url' -DBOOST_LOCALE_ENABLE_ICU=OFF \
              -DRE2_BUILD_TESTING=OFF
            cmake --build "$source/build" --target install
          done
      - name: Build the tarball
        run: |
          cmake -S . -B build -G Ninja -DCMAKE_PREFIX_PATH="$RUNNER_TEMP/prefix;$(brew --prefix openssl@3)"
          cmake --build build
          cpack --config build/CPackConfig.cmake -B build/packages
      - run: build/schedlint lint --snapshot examples/cluster.yaml examples/fixed
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.runner }}
          path: build/packages/*.tar.gz

  publish:
    needs: [linux, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          path: release
          merge-multiple: true
      - run: packaging/release_files.py release "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "$GITHUB_REF_NAME"
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --generate-notes release/*
