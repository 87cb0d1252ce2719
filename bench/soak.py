#!/usr/bin/env python3
"""soak.py BINARY [MINUTES]: the webhook's memory while pods, each with labels of its own, come and go.
Every other review fails, and a burst of failing ones comes twice a minute.

Prints a line a minute. Exits 1 if memory or the interned strings have grown since the second.
"""

from __future__ import annotations

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests/oracle"))

import big_cluster  # noqa: E402
from controlplane import ControlPlane  # noqa: E402
from scheduler_baseline import create  # noqa: E402
from served import Served, review_of  # noqa: E402

NODES, PODS, PODS_A_SECOND = 20, 300, 20


def replace_pod(plane: ControlPlane, turn: int) -> None:
    app = f"job-{turn}"
    spec = {**big_cluster.pod_spec(app, "anti"), "nodeName": f"node-{turn % NODES:05}"}
    create(plane, {"kind": "Pod", "metadata": {"name": app, "namespace": "default", "labels": {"app": app}}, "spec": spec})
    plane.call("DELETE", f"/api/v1/namespaces/default/pods/job-{turn - PODS}", {"gracePeriodSeconds": 0})


def failing(turn: int) -> str:
    deployment = big_cluster.deployment(turn)
    deployment["metadata"]["namespace"] = "default"
    deployment["spec"]["template"]["spec"]["nodeSelector"] = {f"label-{turn}": f"value-{turn}"}
    return review_of(deployment)


def main() -> int:
    minutes = int(sys.argv[2]) if len(sys.argv) > 2 else 10
    with ControlPlane(controllers=False) as plane, Served(sys.argv[1], plane, plane.kubeconfig) as server:
        for index in range(NODES):
            create(plane, big_cluster.node(index))
        server.wait_until(lambda: server.metric("cache_fresh"))
        connection, began, turn, samples = server.connect(), time.monotonic(), 0, []
        for minute in range(1, minutes + 1):
            while time.monotonic() - began < 60 * minute:
                replace_pod(plane, turn := turn + 1)
                server.review(failing(turn) if turn % 2 else review_of(big_cluster.deployment(turn)), connection)
                if turn % (30 * PODS_A_SECOND) == PODS_A_SECOND:
                    with ThreadPoolExecutor(50) as pool:
                        if any(response["allowed"] for response in pool.map(server.review, map(failing, range(turn, turn + 50)))):
                            print("a failing review was not denied", flush=True)
                time.sleep(max(0, began + turn / PODS_A_SECOND - time.monotonic()))
            samples.append((server.mebibytes("VmRSS"), server.metric("interned_strings")))
            print(f"minute {minute}: {turn} pods, {samples[-1][0]:.1f} MiB, {samples[-1][1]:.0f} interned strings", flush=True)
    return int(any(last > 1.1 * early for early, last in zip(samples[1], samples[-1])))


if __name__ == "__main__":
    sys.exit(main())
