"""Takes nodes away on a real control plane, or scales a workload up, and compares with what schedlint foretold."""

from __future__ import annotations

import json
import subprocess
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import api
import record
from controlplane import Json
from generate_disruption import RunningCluster
from generate_setup import Setup
from record_scenario import build_objects, orphan, placements, recorded_runs
from settling import WatchedPlane

QUIET_SECONDS = record.QUIET_SECONDS
SPARE_REPLICAS = 8  # asked for beyond schedlint's answer, so that too low an answer shows
MOST_REPLICAS = 150


class DisruptionPlane(WatchedPlane):
    """Some of its kubelets can fall silent, and their pods are evicted after a second."""

    def __init__(self) -> None:
        super().__init__((), Setup("disruptions", ()))
        self.silent_nodes: list[str] = []

    def _spawn(self, *command: str) -> None:
        super()._spawn(*command, *(["--default-unreachable-toleration-seconds=1"] if command[0] == "kube-apiserver" else []))

    def _run_or_stop(self, pod: Json) -> None:
        if pod["spec"].get("nodeName") not in self.silent_nodes:
            super()._run_or_stop(pod)

    def await_quiet(self) -> None:
        self._last_change = time.monotonic()
        self._await_silence(QUIET_SECONDS)

    def pods_on(self, nodes: list[str]) -> list[Json]:
        return [pod for pod in api.list_kind(self, "Pod") if pod["spec"].get("nodeName") in nodes]

    def taint(self, name: str, key: str, effects: list[str], **spec: bool) -> None:
        taints = self.call("GET", f"/api/v1/nodes/{name}")[1]["spec"].get("taints", [])
        taints = [one for one in taints if one["key"] != key] + [{"key": key, "effect": effect} for effect in effects]
        self.call("PATCH", f"/api/v1/nodes/{name}", {"spec": {"taints": taints, **spec}})


def is_of_daemon_set(pod: Json) -> bool:
    return any(owner["kind"] == "DaemonSet" for owner in pod["metadata"].get("ownerReferences", []))


def running_pods(plane: DisruptionPlane) -> Counter[str]:
    return Counter(pod["metadata"]["labels"]["app"] for pod in api.list_kind(plane, "Pod")
                   if pod["spec"].get("nodeName") not in (None, *plane.silent_nodes) and not is_of_daemon_set(pod))


def drain(plane: DisruptionPlane, nodes: list[str]) -> bool:
    """As `kubectl drain --ignore-daemonsets` does. False if it stalls."""
    def is_evicted(pod: Json) -> bool:
        body = {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": pod["metadata"]["name"]}}
        return plane.call("POST", f"{api.path_of(pod)}/eviction", body)[0] in (200, 201, 404)

    for name in nodes:
        plane.taint(name, "node.kubernetes.io/unschedulable", ["NoSchedule"], unschedulable=True)
    time.sleep(0.3)
    left, moved = [pod for pod in plane.pods_on(nodes) if not is_of_daemon_set(pod)], time.monotonic()
    while left and time.monotonic() - moved < QUIET_SECONDS * 1.5:
        refused = [pod for pod in left if not is_evicted(pod)]
        left, moved = refused, time.monotonic() if len(refused) < len(left) else moved
        time.sleep(0.3)
    return not left


def lose_nodes(plane: DisruptionPlane, case: RunningCluster) -> Json:
    before, stalls = running_pods(plane), False
    if case.state == "drained":
        stalls = not drain(plane, case.lost)
    elif case.state == "unreachable":
        plane.silent_nodes = case.lost
        for name in case.lost:
            plane.taint(name, "node.kubernetes.io/unreachable", ["NoSchedule", "NoExecute"])
    else:
        for name in case.lost:
            plane.call("DELETE", f"/api/v1/nodes/{name}")
        time.sleep(0.3)
        for pod in plane.pods_on(case.lost):  # as the pod garbage collector would
            api.delete(plane, pod)
    plane.await_quiet()
    return {"stalls": stalls, "short": dict(before - running_pods(plane))}


def scale_up(plane: DisruptionPlane, case: RunningCluster, more: int) -> Json:
    wanted = case.target["spec"]["replicas"]
    plane.call("PATCH", api.path_of(case.target), {"spec": {"replicas": min(wanted + more + SPARE_REPLICAS, MOST_REPLICAS)}})
    plane.settle(QUIET_SECONDS)
    return {"more": max(running_pods(plane)[case.target["metadata"]["name"]] - wanted, 0)}


def ask(binary: str, folder: Path, *arguments: str) -> Json:
    command = [binary, *arguments, "--snapshot", str(folder / "snapshot.json"), "--output", "json"]
    report: Json = json.loads(subprocess.run(command, capture_output=True, text=True).stdout)
    if report["errors"]:
        raise RuntimeError(f"{folder.name}: {report['errors']}")
    return report


def foretold_headroom(binary: str, folder: Path) -> int:
    case = RunningCluster(folder.name)
    meta = case.target["metadata"]
    report = ask(binary, folder, "headroom", f"{case.target['kind']}/{meta['name']}", "-n", meta["namespace"])
    headroom = report["workloads"][0]["headroom"][0]
    return int(min((headroom["byPreempting"] or headroom["now"])["pods"], MOST_REPLICAS - case.target["spec"]["replicas"]))


@dataclass
class Comparison:
    agrees: list[bool]  # with each run
    is_silent_miss: bool = False
    varies: bool = False
    had_trouble: bool = False


def compare(binary: str, folder: Path) -> Comparison:
    runs = recorded_runs(folder)
    varies = any(run != runs[0] for run in runs)
    if "more" in runs[0]:
        more = foretold_headroom(binary, folder)
        return Comparison([run["more"] == more for run in runs], varies=varies, had_trouble=more == 0)
    case = RunningCluster(folder.name)
    report = ask(binary, folder, "audit", "--without-nodes", case.selector, "--node-state", case.state)
    warns = any(finding["severity"] != "note" and finding["rule"] != "next-rollout-deadlock" for finding in report["findings"])
    troubles = [bool(run["stalls"] or run["short"]) for run in runs]
    return Comparison([warns == trouble for trouble in troubles], not warns and all(troubles), varies, any(troubles))


def record_run(binary: str, plane: DisruptionPlane, folder: Path) -> None:
    """A later run starts from the first one's snapshot, so that it poses the same question."""
    case, runs = RunningCluster(folder.name), recorded_runs(folder)
    plane.silent_nodes = []
    if runs:
        snapshot = json.loads((folder / "snapshot.json").read_text())["items"]
        kept = [orphan(item) for item in snapshot if item["kind"] in ("PersistentVolume", "PersistentVolumeClaim", "Pod")]
        build_objects(plane, [item for item in case.cluster if item["kind"] != "PersistentVolume"] + kept)
    else:
        build_objects(plane, case.cluster)
    for item in case.deployed:
        if not runs or item["kind"] != "PersistentVolumeClaim":
            plane.call("POST", api.collection(item["kind"], item["metadata"]["namespace"]), item)
    plane.settle(QUIET_SECONDS)
    if not runs:
        folder.mkdir(parents=True, exist_ok=True)
        api.write_json(folder / "snapshot.json", api.capture(plane))
    elif placements(api.list_kind(plane, "Pod")) != placements(snapshot):
        raise api.RecordingError("the snapshot could not be restored")
    is_scaled = folder.parent.name == "headrooms"
    outcome = scale_up(plane, case, foretold_headroom(binary, folder)) if is_scaled else lose_nodes(plane, case)
    api.write_json(folder / "runs.json", [*runs, outcome], indent=1)


def report(binary: str, folders: list[Path]) -> bool:
    """A warning of trouble that does not come is only counted."""
    if not folders:
        return True
    results = {folder.name: compare(binary, folder) for folder in folders if recorded_runs(folder)}
    steady = {name: one for name, one in results.items() if not one.varies}
    differing = [name for name, one in steady.items() if not any(one.agrees)]
    troubled = sum(one.had_trouble for one in results.values())
    if folders[0].parent.name == "headrooms":
        wrong = differing
        print(f"headroom: {len(steady) - len(wrong)} of {len(steady)} steady cases agree; {troubled} have none; "
              f"{len(results) - len(steady)} vary")
    else:
        wrong = [name for name, one in results.items() if one.is_silent_miss]
        print(f"lost nodes: {len(wrong)} silent misses in {len(results)} cases, of which {troubled} had trouble; "
              f"{len(set(differing) - set(wrong))} warnings of trouble that did not come")
    for name in sorted({*differing, *wrong}):
        print(f"  {name}: {'WRONG' if name in wrong else 'warned'}; the runs gave {recorded_runs(folders[0].parent / name)}")
    return not wrong and len(results) == len(folders)
