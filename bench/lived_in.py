"""The rows for the lived-in cluster. The webhook and `snapshot` list it from a server that plays its dump."""

from __future__ import annotations

import copy
import json
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import lived_in_cluster
import yaml
from controlplane import Json
from dump_server import DumpServer
from offline import ONE_CORE, write_list
from served import Served, review_of
from table import MOST_GROWTH, Row

BUDGET, TIMEOUT = 1500, 3000  # the chart's, in milliseconds
MEMORY_TARGETS = {1000: 60, 5000: 260}
ONE_NODE = "kubernetes.io/hostname=ip-10-0-1.compute.internal"


@dataclass
class Run:
    cpu: float
    wall: float
    mebibytes: float
    output: bytes


def run(*command: str | Path, runs: int = 3) -> Run:
    """The quickest. Times are in milliseconds."""
    results = []
    for _ in range(runs):
        done = subprocess.run(["/usr/bin/time", "-f", "%U %S %e %M", *command], capture_output=True)
        if done.returncode not in (0, 1):
            raise RuntimeError(done.stderr.decode())
        user, system, wall, peak = map(float, done.stderr.splitlines()[-1].split())
        results.append(Run(1000 * (user + system), 1000 * wall, peak / 1024, done.stdout))
    return min(results, key=lambda one: one.cpu)


def generate(build: Path, nodes: int) -> Path:
    folder = build / f"lived-in-{nodes}"
    if not (folder / "updates.yaml").exists():
        subprocess.run([sys.executable, lived_in_cluster.__file__, folder, str(nodes)], check=True)
    return folder


def deployment(name: str, pool: str = "general", replicas: int = 3) -> Json:
    template = lived_in_cluster.Cluster(10, 1).template(name, 250, "anti", pool, "", 1)
    return {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": name, "namespace": "team-1"},
            "spec": {"replicas": replicas, "selector": {"matchLabels": {"app": name}}, "template": template}}


def with_typos(folder: Path, count: int) -> Path:
    path = folder / f"typos-{count}.yaml"
    path.write_text(yaml.safe_dump_all([deployment(f"new-{index}", "genral") for index in range(count)]))
    return path


def with_targets(folder: Path, count: int) -> Path:
    path = folder / f"targets-{count}.yaml"
    targets = [{"name": f"target-{index}", "paths": [with_typos(folder, 20).name]} for index in range(count)]
    path.write_text(json.dumps({"version": 1, "snapshot": "snapshot.json", "targets": targets}))
    return path


def first(folder: Path, kind: str, text: str) -> Json:
    with (folder / "snapshot.json").open() as lines:
        found: Json = next(json.loads(line.rstrip(",\n")) for line in lines if f'"kind":"{kind}"' in line[:80] and text in line)
    return found


def commands(binary: Path, small: Path, medium: Path, large: Path) -> Iterator[Row]:
    one = write_list(small / "one.json", [deployment("new")])
    pending = {folder: "pod/" + first(folder, "Pod", '"phase":"Pending"')["metadata"]["name"] for folder in (small, medium)}
    for folder in (small, medium):
        pool = first(folder, "NodePool", '"name":"general"')
        pool["spec"]["template"]["spec"]["taints"] = [{"key": "reserved", "effect": "NoSchedule"}]
        write_list(folder / "tainted-pool.json", [pool])

    def on(folder: Path, *arguments: str | Path, runs: int = 3) -> Run:
        filled = (str(word).format(folder=folder, pending=pending.get(folder)) for word in arguments)
        return run(binary, *filled, "--snapshot", folder / "snapshot.json", runs=runs)

    for title, arguments in {
        "`audit`": ("audit",),
        "`lint` of an update to every workload": ("lint", "{folder}/updates.yaml"),
        "`audit --survive` by zone": ("audit", "--survive", lived_in_cluster.ZONE),
        "`lint --without-nodes` of one node": ("lint", str(one), "--without-nodes", ONE_NODE),
        "`explain` of a manifest": ("explain", str(one)),
        "`explain` of a Pending pod": ("explain", "{pending}"),
        "`headroom`": ("headroom", str(one)),
        "`audit --replace-nodes all`": ("audit", "--replace-nodes", "all"),
        "`audit --add-nodes` with no count": ("audit", "--add-nodes", "pool=general"),
        "`lint` of a changed NodePool": ("lint", "{folder}/tainted-pool.json"),
        "`audit -o html`": ("audit", "--output=html"),
    }.items():
        yield Row(f"CPU for {title}, on 1,000 nodes", "on 100", on(medium, *arguments).cpu, on(small, *arguments).cpu,
                  "ms", at_most=MOST_GROWTH)

    many, few = (on(small, "lint", "--output=json", with_typos(small, count)) for count in (200, 20))
    yield Row("CPU for 200 Deployments with a typo", "for 20", many.cpu, few.cpu, "ms", at_most=MOST_GROWTH)
    findings = json.loads(on(large, "lint", "--output=json", with_typos(small, 200), runs=1).output)["findings"]
    yield Row("Errors for those 200, on 5,000 nodes", "fixes offered", sum(one["severity"] == "error" for one in findings),
              sum(bool(one.get("fix")) for one in findings if one["severity"] == "error"), "", at_most=1)
    many, few = (run(binary, "lint", "--config", with_targets(small, count)) for count in (100, 10))
    yield Row("CPU for 100 targets", "for 10", many.cpu, few.cpu, "ms", at_most=MOST_GROWTH)

    reading, audit = on(large, "lint", one, runs=2), on(large, "audit", runs=2)
    yield Row("`audit` of 5,000 nodes", "to read them", audit.wall, reading.wall, "ms", at_most=2.5)
    alone = run(*ONE_CORE, binary, "audit", "--snapshot", large / "snapshot.json", runs=2)
    if alone.output != audit.output:
        raise RuntimeError("the audit differs on one core")
    yield Row("That audit on all cores", "on one", audit.wall, alone.wall, "ms", at_most=0.6)
    yield Row("`lint --without-nodes` of one node in 5,000", "to read them",
              on(large, "lint", one, "--without-nodes", ONE_NODE, runs=2).wall, reading.wall, "ms")


def timed(server: Served, body: str, start: threading.Barrier | None = None) -> tuple[float, Json]:
    """It includes the TLS handshake, as a new connection from the API server would."""
    connection = server.connect()
    if start:
        start.wait()
    began = time.perf_counter()
    response = server.review(body, connection)
    return 1000 * (time.perf_counter() - began), response


def is_judged(response: Json) -> bool:
    return not any("not checked" in warning for warning in response.get("warnings", []))


def burst(server: Served, workloads: list[Json]) -> tuple[int, float]:
    """How many were left unjudged, and the time of the slowest."""
    start = threading.Barrier(len(workloads))
    with ThreadPoolExecutor(len(workloads)) as pool:
        answers = list(pool.map(lambda body: timed(server, body, start), map(review_of, workloads)))
    return sum(not is_judged(response) for _, response in answers), max(took for took, _ in answers)


def burst_of_typos(server: Served) -> Iterator[Row]:
    unjudged, slowest = burst(server, [deployment(f"new-{index}", "genral") for index in range(100)])
    yield Row("Reviews left unjudged when 100 failing ones come at once", "the most allowed", unjudged, 5, "", at_most=1)
    yield Row("The slowest of those 100", "the timeout", slowest, TIMEOUT, "ms", at_most=1)


def heavy_deployments() -> Iterator[Json]:
    yield deployment("many-replicas", replicas=100_000)
    keys = [lived_in_cluster.HOST, *(f"key-{index}" for index in range(240))]
    spread = {"maxSkew": 1, "whenUnsatisfiable": "DoNotSchedule", "labelSelector": {"matchLabels": {"tier": "anti"}}}
    for part, entries in (("tolerations", [{"key": key, "operator": "Exists"} for key in keys]),
                          ("topologySpreadConstraints", [spread | {"topologyKey": key} for key in keys])):
        heavy = deployment("many-rules", replicas=1000)
        heavy["spec"]["template"]["spec"][part] = entries
        yield heavy
    heavy = deployment("many-terms", replicas=1000)
    term = {"topologyKey": lived_in_cluster.HOST, "namespaceSelector": {}, "labelSelector": {}}
    heavy["spec"]["template"]["spec"]["affinity"]["podAntiAffinity"][lived_in_cluster.REQUIRED] = [term] * 490
    yield heavy


def stateful_set_update(dump: Path) -> str:
    with dump.open() as lines:
        live = next(item for line in lines if '"kind":"StatefulSet","meta' in line[:60]
                    if (item := json.loads(line.rstrip(",\n")))["spec"]["replicas"] == item["status"]["readyReplicas"] == 100)
    updated = copy.deepcopy(live)
    updated["spec"]["template"]["spec"]["containers"][0]["image"] += "1"
    review = json.loads(review_of(updated))
    review["request"] |= {"operation": "UPDATE", "oldObject": live}
    return json.dumps(review)


def large_reviews(server: Served, dump: Path) -> Iterator[Row]:
    took, response = timed(server, stateful_set_update(dump))
    yield Row("A review of an update to 100 StatefulSet pods, on 5,000 nodes", "the time budget",
              took if is_judged(response) else TIMEOUT, BUDGET, "ms", at_most=1)
    yield Row("The slowest of four huge reviews, on 5,000 nodes", "the time budget",
              max(timed(server, review_of(one))[0] for one in heavy_deployments()), BUDGET, "ms", at_most=1.1)


def webhook_and_snapshot(binary: Path, folder: Path, nodes: int) -> Iterator[Row]:
    with DumpServer(folder / "snapshot.json") as api:
        with Served(str(binary), api, api.kubeconfig) as server:
            server.wait_until(lambda: server.metric("cache_fresh"), 600)
            time.sleep(2)
            idle = server.mebibytes("VmRSS")
            yield Row(f"The idle webhook's memory on {nodes:,} nodes", "the aim", idle, MEMORY_TARGETS[nodes], "MiB", at_most=1)
            yield from burst_of_typos(server) if nodes == 1000 else large_reviews(server, folder / "snapshot.json")
            yield Row("The webhook's peak memory after those reviews", "when idle", server.mebibytes("VmHWM"), idle,
                      "MiB", at_most=1.5)
        new, old = (run(binary, "snapshot", "--kubeconfig", api.kubeconfig, "--format-version", version, runs=1)
                    for version in "21")
    yield Row(f"The size of a snapshot of {nodes:,} nodes", "in format 1", len(new.output) / 1e6, len(old.output) / 1e6,
              "MB", at_least=5)
    yield Row("The memory to take that snapshot", "for the idle webhook", new.mebibytes, idle, "MiB", at_most=1)


def rows(build: Path) -> Iterator[Row]:
    small, medium, large = (generate(build, nodes) for nodes in (100, 1000, 5000))
    yield from commands(build / "schedlint", small, medium, large)
    yield from webhook_and_snapshot(build / "schedlint", medium, 1000)
    yield from webhook_and_snapshot(build / "schedlint", large, 5000)
