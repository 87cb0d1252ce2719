"""The rows that need no control plane."""

from __future__ import annotations

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import big_cluster
import yaml
from controlplane import Json
from table import MOST_GROWTH, Row

ROOT = Path(__file__).resolve().parents[1]
ONE_CORE = ("taskset", "--cpu-list", str(min(os.sched_getaffinity(0))))
ONE_RULE = """package main
deny contains "no priority class" if {
    input.kind == "Deployment"
    not input.spec.template.spec.priorityClassName
}
"""


def milliseconds(*command: str | Path, runs: int = 5) -> float:
    """The median wall time, after one run that warms the caches."""
    times = []
    for _ in range(runs + 1):
        began = time.perf_counter()
        status = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).returncode
        times.append(1000 * (time.perf_counter() - began))
        if status not in (0, 1, 2):
            raise RuntimeError(f"{command[0]} ended with {status}")
    return statistics.median(times[1:])


def engine(build: Path, snapshot: Path, workloads: Path) -> Json:
    """The quickest of three runs of engine_bench, with its peak memory."""
    runs = []
    for _ in range(3):
        done = subprocess.run(["/usr/bin/time", "-f", "%M", build / "engine_bench", snapshot, workloads],
                              capture_output=True, text=True, check=True)
        runs.append({**json.loads(done.stdout), "MiB": int(done.stderr) / 1024})
    return min(runs, key=lambda run: float(run["reading"] + run["judging"]))


def generate(folder: Path, nodes: int) -> Path:
    if not (folder / "workloads.yaml").exists():
        subprocess.run([sys.executable, big_cluster.__file__, folder, str(nodes)], check=True)
    return folder


def write_list(path: Path, items: list[Json], indent: int | None = None) -> Path:
    path.write_text(json.dumps({"apiVersion": "v1", "items": items, "kind": "List"}, indent=indent))
    return path


def deployments(path: Path, count: int, replicas: int) -> Path:
    items = [big_cluster.deployment(index) for index in range(count)]
    for item in items:
        item["spec"]["replicas"] = replicas
    return write_list(path, items)


def whole_process(binary: Path, large: Path, manifests: list[Path]) -> Iterator[Row]:
    snapshot = large / "snapshot.json"
    yield Row("`lint` of 200 Deployments on 5,000 nodes", "for `jq empty`",
              milliseconds(binary, "lint", "--snapshot", snapshot, large / "workloads.yaml"),
              milliseconds("jq", "empty", snapshot, runs=3), "ms", at_least=20)
    policy = large / "one-rule.rego"
    policy.write_text(ONE_RULE)
    size = sum(path.stat().st_size for path in manifests) / 1e6
    each = milliseconds(binary, "lint", "--each", *manifests, runs=15)
    yield Row(f"`lint --each` of {size:.1f} MB of manifests", "for conftest", each,
              milliseconds("conftest", "test", "-p", policy, *manifests, runs=3), "ms", at_least=20)
    yield Row("The same on all cores", "on one", each, milliseconds(*ONE_CORE, binary, "lint", "--each", *manifests, runs=15),
              "ms", at_most=0.6)
    small, nodes = ROOT / "examples/fixed/taint.yaml", large / "six-nodes.json"
    nodes.write_text(json.dumps(yaml.safe_load((ROOT / "examples/cluster.yaml").read_text())))
    yield Row("`lint` of one manifest on 6 nodes", "for conftest",
              milliseconds(binary, "lint", "--snapshot", nodes, small, runs=50),
              milliseconds("conftest", "test", "-p", policy, small, runs=20), "ms", at_least=8)


def growth(build: Path, small: Path, large: Path) -> Iterator[Row]:
    snapshot, scratch = large / "snapshot.json", large / "scaled.json"
    pairs = {
        ("5,000 nodes", "for 500"): [engine(build, one / "snapshot.json", one / "workloads.yaml") for one in (large, small)],
        ("10,000 workloads", "for 1,000"): [engine(build, snapshot, deployments(scratch, count, 3)) for count in (10_000, 1000)],
        ("1,000 replicas", "for 100"): [engine(build, snapshot, deployments(scratch, 5, replicas)) for replicas in (1000, 100)],
    }
    for (work, against), runs in pairs.items():
        # Where the snapshot is the same, reading it would only flatter the ratio.
        more, fewer = (1000 * (run["judging"] + (run["reading"] if "nodes" in work else 0)) for run in runs)
        yield Row(f"Time for {work}", against, more, fewer, "ms", at_most=MOST_GROWTH)
        yield Row(f"Memory for {work}", against, runs[0]["MiB"], runs[1]["MiB"], "MiB", at_most=MOST_GROWTH)


def other_snapshots(binary: Path, small: Path) -> Iterator[Row]:
    def lint(snapshot: Path) -> float:
        return milliseconds(binary, "lint", "--snapshot", snapshot, small / "workloads.yaml", runs=3)

    plain = lint(small / "snapshot.json")
    items = json.loads((small / "snapshot.json").read_text())["items"]
    yield Row("Reading 500 nodes as indented JSON", "for compact JSON",
              lint(write_list(small / "pretty.json", items, 4)), plain, "ms")
    (small / "snapshot.yaml").write_text(yaml.dump({"apiVersion": "v1", "items": items, "kind": "List"}, Dumper=yaml.CSafeDumper))
    yield Row("Reading 500 nodes as YAML", "for compact JSON", lint(small / "snapshot.yaml"), plain, "ms")
    for pod in (item for item in items if item["kind"] == "Pod"):
        pod["metadata"]["labels"]["statefulset.kubernetes.io/pod-name"] = pod["spec"]["hostname"] = pod["metadata"]["name"]
    yield Row("Reading 500 nodes whose pods all have labels of their own", "for shared labels",
              lint(write_list(small / "own.json", items)), plain, "ms")
