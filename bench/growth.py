"""The rows that hold every command to linear growth, and the webhook to a burst, on each shape of cluster."""

from __future__ import annotations

import os
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import shapes
import yaml
from dump_server import DumpServer
from lived_in import burst
from served import Served
from table import MOST_GROWTH, Row

COMMANDS = {
    "lint": "lint manifests.yaml",
    "lint --each": "lint --each manifests.yaml",
    "lint --diff": "lint --diff manifests.yaml",
    "audit": "audit",
    "audit --survive": f"audit --survive {shapes.ZONE}",
    "audit --survive, by node": f"audit --survive {shapes.HOST}",
    "audit --without-nodes": f"audit --without-nodes {shapes.ZONE}=zone-0",
    "audit -o html": "audit -o html",
    "audit --replace-nodes": "audit --replace-nodes all",
    "explain": "explain deployment/probe -n shop",
    "headroom": "headroom deployment/probe -n shop",
}


def cost(binary: Path, folder: Path, command: str) -> tuple[float, float]:
    """Milliseconds of CPU, and peak MiB: the least of three runs. `time` is too coarse for the small side."""
    runs = []
    for _ in range(3):
        process = subprocess.Popen(["/usr/bin/time", "-f", "%M", binary.resolve(), *command.split(), "--snapshot=snapshot.json"],
                                   cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        assert process.stderr
        said = process.stderr.read()
        _, status, used = os.wait4(process.pid, 0)
        if os.waitstatus_to_exitcode(status) not in (0, 1):
            raise RuntimeError(f"{command} in {folder}: {said.decode()}")
        runs.append((1000 * (used.ru_utime + used.ru_stime), int(said.split()[-1]) / 1024))
    return min(runs)


def burst_on(binary: Path, folder: Path, title: str) -> Iterator[Row]:
    """A hundred new Deployments, with the pods of the shape's own deploy."""
    files = [one for one in yaml.load_all((folder / "manifests.yaml").read_text(), yaml.CSafeLoader) if "template" in one["spec"]]
    workloads = [shapes.deployment(f"new-{index}", one["metadata"]["namespace"], 5,
                                   one["spec"]["template"]["spec"] | {"restartPolicy": "Always"})
                 for index, one in enumerate((files * 100)[:100])]
    with DumpServer(folder / "snapshot.json") as api, Served(str(binary), api, api.kubeconfig) as server:
        server.wait_until(lambda: server.metric("cache_fresh"), 600)
        time.sleep(2)
        idle = server.mebibytes("VmRSS")
        unjudged, _ = burst(server, workloads)
        yield Row(f"{title}: reviews left unjudged, of 100 at once", "the most allowed", unjudged, 5, "", at_most=1)
        yield Row(f"{title}: the webhook's peak memory in that burst", "when idle", server.mebibytes("VmHWM"), idle,
                  "MiB", at_most=1.5)


def rows(build: Path) -> Iterator[Row]:
    for name in shapes.SHAPES:
        small, large = (shapes.generate(build, name, scale) for scale in (1, 10))
        costs = {title: [cost(build / "schedlint", folder, command) for folder in (large, small)]
                 for title, command in COMMANDS.items()}
        for place, (what, unit) in enumerate((("CPU", "ms"), ("memory", "MiB"))):
            worst = max(costs, key=lambda title: costs[title][0][place] / costs[title][1][place])
            yield Row(f"{name.capitalize()}: {what} for `{worst}` on 1,000 nodes", "on 100",
                      costs[worst][0][place], costs[worst][1][place], unit, at_most=MOST_GROWTH)
        yield from burst_on(build / "schedlint", large, name.capitalize())
