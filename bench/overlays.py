"""The rows for a repository of many Kustomize overlays of one base, with a warm cache."""

from __future__ import annotations

import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path

import shapes
import yaml
from lived_in import run
from table import MOST_GROWTH, Row


def generate(build: Path, count: int, pool: str) -> Path:
    folder = build / "overlays" / f"{pool}-{count}"
    if (folder / ".git").exists():
        return folder
    cluster = shapes.Shape(1)
    cluster.add_nodes()
    cluster.write(folder / ".cluster")
    patch = shapes.make("Deployment", "app", spec={"template": {"spec": {"nodeSelector": {"pool": pool}}}})
    files: dict[str, object] = {
        ".schedlint.yaml": {"snapshot": ".cluster/snapshot.json"},
        "base/kustomization.yaml": {"resources": ["app.yaml"]},
        "base/app.yaml": json.loads(json.dumps(shapes.deployment("app", "", 1, shapes.pod_spec("10m")))),
    }
    for index in range(count):
        files[f"overlays/team-{index}/pool.yaml"] = patch
        files[f"overlays/team-{index}/kustomization.yaml"] = {
            "namespace": f"team-{index}", "resources": ["../../base"], "patches": [{"path": "pool.yaml"}]}
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(yaml.safe_dump(content))
    subprocess.run(["git", "init", "-q", folder], check=True)
    return folder


def rows(build: Path) -> Iterator[Row]:
    binary = (build / "schedlint").resolve()
    os.environ["SCHEDLINT_CACHE_DIR"] = str(binary.parent / "overlays/cache")
    with chdir(generate(build, 3000, "general")):
        commit, full = (run(binary, "lint", "--quiet", *more, runs=4).wall
                        for more in (("--in-context", "overlays/team-7/pool.yaml"), ()))
    yield Row("A commit of one file, among 3,000 overlays", "for a full run", commit, full, "ms", at_most=0.2)
    costs = []
    for count in (300, 30):
        with chdir(generate(build, count, "General")):
            costs.append(run(binary, "lint", "--diff").cpu)
    yield Row("CPU for `--diff` of 300 failing overlays", "for 30", costs[0], costs[1], "ms", at_most=MOST_GROWTH)
