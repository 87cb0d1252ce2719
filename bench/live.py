"""The rows that need the large cluster in a real control plane."""

from __future__ import annotations

import itertools
import json
import re
import subprocess
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import big_cluster
from controlplane import ControlPlane, Json, free_port
from offline import engine
from relay import Relay
from scheduler_baseline import ALGORITHM, create, metric
from served import Served, review_of
from table import Row

REVIEWS = 500


class LoadedPlane(ControlPlane):
    def __init__(self) -> None:
        self.metrics_port = free_port()
        flags = (f"--secure-port={self.metrics_port}", "--bind-address=127.0.0.1", "--authorization-always-allow-paths=/metrics")
        super().__init__({"percentageOfNodesToScore": 100}, flags, controllers=False)

    def load(self, snapshot: Path) -> None:
        items = json.loads(snapshot.read_text())["items"]
        with ThreadPoolExecutor(8) as pool:
            for kind in ("Namespace", "Node", "Pod"):
                list(pool.map(lambda item: create(self, item), (item for item in items if item["kind"] == kind)))
        time.sleep(20)

    def time_scheduler(self, shape: int) -> float:
        """Its own mean, in milliseconds, over one pod of each of 40 Deployments."""
        chosen = [big_cluster.deployment(index) for index in range(shape, 200, len(big_cluster.SHAPES))]
        return self.time_pods([{"kind": "Pod", "metadata": one["metadata"] | one["spec"]["template"]["metadata"],
                                "spec": one["spec"]["template"]["spec"]} for one in chosen])

    def time_pods(self, pods: list[Json]) -> float:
        def read(part: str) -> float:
            return metric(self.metrics_port, f"{ALGORITHM}_{part}")

        count, total = read("count"), read("sum")
        for pod in pods:
            create(self, pod)
        while read("count") < count + len(pods):
            time.sleep(1)
        return 1000 * (read("sum") - total) / len(pods)

    def stop_scheduler(self) -> None:
        next(child for child in self._children if "kube-scheduler" in str(child.args)).kill()

    def churn(self, stop: threading.Event) -> None:
        """100 pod events a second."""
        began = time.monotonic()
        for turn in itertools.count():
            if stop.wait(max(0, began + turn / 100 - time.monotonic())):
                return
            path = f"/api/v1/namespaces/team-{turn % 100}/pods/app-{turn % 100}-{turn // 100 % 30}"
            self.call("PATCH", path, {"metadata": {"labels": {"turn": str(turn)}}})


def new_deployment(shape: int, replicas: int = 10) -> str:
    deployment = big_cluster.deployment(200 + shape)
    deployment["spec"]["replicas"] = replicas
    return review_of(deployment)


def p99(server: Served, body: str) -> float:
    connection, times = server.connect(), []
    for _ in range(REVIEWS + 1):
        began = time.perf_counter()
        response = server.review(body, connection)
        times.append(1000 * (time.perf_counter() - began))
        if not response["allowed"] or "warnings" in response:
            raise RuntimeError(response)
        time.sleep(0.01)
    return sorted(times[1:])[REVIEWS * 99 // 100 - 1]


def under_load(server: Served, body: str, folder: Path) -> tuple[float, float]:
    """Reviews a second over 16 connections, and the slowest of them in milliseconds."""
    script = folder / "review.lua"
    script.write_text(f'wrk.method = "POST"\nwrk.body = [==[{body}]==]\n'
                      'done = function(_, latency) print("slowest " .. latency.max) end\n')
    command = ["wrk", "-t1", "-c16", "-d8s", "--timeout=8s", "-s", str(script), f"https://127.0.0.1:{server.port}/validate"]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    if "Socket errors" in report or "Non-2xx" in report:
        raise RuntimeError(report)
    return float(re.findall(r"Requests/sec:\s*(\S+)", report)[0]), float(re.findall(r"slowest (\S+)", report)[0]) / 1000


def throughput(server: Served, folder: Path) -> Iterator[Row]:
    unread = review_of(big_cluster.deployment(200), "system:kube-controller-manager")
    yield Row("Reviews on 16 connections", "for requests that need no review",
              under_load(server, new_deployment(0), folder)[0], under_load(server, unread, folder)[0], "a second")
    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(lambda: [server.review(new_deployment(2, 100_000)) for _ in range(5)])
        yield Row("The slowest such review while a huge one runs", "the time budget",
                  under_load(server, new_deployment(0), folder)[1], 1500, "ms", at_most=1)
        slow.result()


def rows(build: Path, large: Path) -> Iterator[Row]:
    ours = engine(build, large / "snapshot.json", large / "workloads.yaml")["pod"]
    plane = LoadedPlane()
    with plane:
        plane.load(large / "snapshot.json")
        theirs = [plane.time_scheduler(shape) for shape in range(len(big_cluster.SHAPES))]
        their_memory = metric(plane.metrics_port, "process_resident_memory_bytes") / 2**20
        plane.stop_scheduler()
        for name, baseline in zip(big_cluster.SHAPES, theirs):
            yield Row(f"Scoring one `{name}` pod on every node", "for kube-scheduler", 1000 * ours[name], baseline,
                      "ms", at_least=200)

        relay, stop = Relay(plane), threading.Event()
        with Served(str(build / "schedlint"), plane, relay.write_kubeconfig()) as server:
            server.wait_until(lambda: server.metric("cache_fresh"), 600)
            # A watch that is cut resumes. One that is cut again before it has got further is listed anew.
            while server.metric("cache_fresh"):
                relay.cut()
                time.sleep(0.5)
            server.wait_until(lambda: server.metric("cache_fresh"), 600)
            threading.Thread(target=plane.churn, args=(stop,), daemon=True).start()
            for shape, name in enumerate(big_cluster.SHAPES):
                slowest = p99(server, new_deployment(shape))
                yield Row(f"p99 of a review of ten `{name}` pods", "for one pod in kube-scheduler", slowest, theirs[shape],
                          "ms", at_least=10)
            stop.set()
            peak = server.mebibytes("VmHWM")
            yield Row("The webhook's peak memory", "for kube-scheduler", peak, their_memory, "MiB", at_least=15)
            yield from throughput(server, large)
            yield Row("The webhook's peak memory after that load", "before it", server.mebibytes("VmHWM"), peak, "MiB")
