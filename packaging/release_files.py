#!/usr/bin/env python3
"""release_files.py FOLDER REPOSITORY_URL TAG: adds checksums, a krew manifest and a Homebrew formula to a release's files."""

import hashlib
import json
import sys
from dataclasses import dataclass
from pathlib import Path

SUMMARY = "Tells whether Kubernetes workloads will get nodes"
ARCHITECTURES = {"x86_64": "amd64", "aarch64": "arm64", "arm64": "arm64"}


@dataclass
class Tarball:
    folder: str
    system: str
    architecture: str
    url: str
    checksum: str


def checksum_of(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def tarballs_in(folder: Path, repository: str, tag: str) -> list[Tarball]:
    found = []
    for path in sorted(folder.glob(f"schedlint-{tag.removeprefix('v')}-*.tar.gz")):
        name = path.name.removesuffix(".tar.gz")
        system, machine = name.split("-")[-2:]
        url = f"{repository}/releases/download/{tag}/{path.name}"
        found.append(Tarball(name, system, ARCHITECTURES[machine], url, checksum_of(path)))
    return found


def krew_manifest(tarballs: list[Tarball], repository: str, tag: str) -> str:
    """JSON is YAML too. krew makes the `kubectl-schedlint` link itself."""
    platforms = [{
        "selector": {"matchLabels": {"os": one.system, "arch": one.architecture}}, "uri": one.url, "sha256": one.checksum,
        "files": [{"from": f"{one.folder}/bin/schedlint", "to": "."}], "bin": "schedlint",
    } for one in tarballs]
    spec = {"version": tag, "homepage": repository, "shortDescription": SUMMARY, "platforms": platforms,
            "description": "Checks manifests against a cluster, names the line at fault, and explains Pending pods."}
    plugin = {"apiVersion": "krew.googlecontainertools.github.com/v1alpha2", "kind": "Plugin",
              "metadata": {"name": "schedlint"}, "spec": spec}
    return json.dumps(plugin, indent=2) + "\n"


def homebrew_formula(tarballs: list[Tarball], repository: str, tag: str) -> str:
    lines = ["class Schedlint < Formula", f'  desc "{SUMMARY}"', f'  homepage "{repository}"',
             f'  version "{tag.removeprefix("v")}"']
    for system in sorted({one.system for one in tarballs}):
        lines += ["", f"  on_{'macos' if system == 'darwin' else system} do"]
        for one in (one for one in tarballs if one.system == system):
            lines += [f"    on_{'arm' if one.architecture == 'arm64' else 'intel'} do", f'      url "{one.url}"',
                      f'      sha256 "{one.checksum}"', "    end"]
        lines.append("  end")
    return "\n".join(lines) + """

  def install
    bin.install "bin/schedlint"
    bin.install_symlink "schedlint" => "kubectl-schedlint"
    pkgshare.install Dir["share/schedlint/*"]
    generate_completions_from_executable(bin/"schedlint", "completion")
  end

  test do
    examples = pkgshare/"examples"
    assert_match "no findings", shell_output("#{bin}/schedlint lint --snapshot #{examples}/cluster.yaml #{examples}/fixed")
  end
end
"""


def main() -> None:
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    folder, repository, tag = Path(sys.argv[1]), sys.argv[2], sys.argv[3]
    tarballs = tarballs_in(folder, repository, tag)
    if not tarballs:
        sys.exit(f"{folder} holds no tarball of {tag}; does the tag match the version in CMakeLists.txt?")
    (folder / "schedlint.yaml").write_text(krew_manifest(tarballs, repository, tag))
    (folder / "schedlint.rb").write_text(homebrew_formula(tarballs, repository, tag))
    sums = "".join(f"{checksum_of(path)}  {path.name}\n" for path in sorted(folder.glob("schedlint*")))
    (folder / "SHA256SUMS").write_text(sums)


if __name__ == "__main__":
    main()
