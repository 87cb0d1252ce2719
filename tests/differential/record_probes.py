"""Has the real scheduler judge single pods, one at a time, and reads its answers from its log."""

from __future__ import annotations

import json
import re
import time
from collections.abc import Iterator
from pathlib import Path

import api
import record
from check import first_sentence
from controlplane import ControlPlane, Json
from generate_cluster import manifest
from generate_probes import NAMESPACES, Probes
from generate_scenario import write_documents
from generate_setup import Setup
from record_scenario import restore_allocations

PATIENCE_SECONDS = 30
LOG_LINE = re.compile(r'\] "([^"]*)"(.*)')
LOG_FIELD = re.compile(r'(\w+)=("(?:[^"\\]|\\.)*"|\S+)')


class ProbePlane(ControlPlane):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup.scheduler_config(), ("--vmodule=schedule_one=10,eventhandlers=3",), controllers=False,
                         feature_gates=setup.gates)
        self._log_offset = 0

    def __enter__(self) -> ProbePlane:
        super().__enter__()
        for name in NAMESPACES:
            labels = {"team": name, "resource.kubernetes.io/admin-access": "true"}
            self.call("POST", api.collection("Namespace"), manifest("Namespace", name, labels=labels))
        return self

    def judge(self, pod: Json, keeps_devices: bool = False) -> Json:
        """The scheduler's answer. The pod is gone from the scheduler's cache when this returns."""
        claims = [self.call("GET",
                            f"{api.collection('ResourceClaim', pod['metadata']['namespace'])}/{entry['resourceClaimName']}")[1]
                  for entry in pod["spec"].get("resourceClaims", [])]
        api.create(self, pod)
        scores: dict[str, dict[str, int]] = {}
        for message, fields in self._log_of(pod):
            if message == "Plugin scored node for pod":
                by_plugin = scores.setdefault(fields["node"], {})
                if score := int(fields["score"]):
                    by_plugin[fields["plugin"]] = score
            elif message == "Successfully bound pod to node":
                if not keeps_devices:
                    self._give_back_devices(pod, claims)
                self.remove_bound_pod(pod)
                if not scores:  # a lone feasible node is not scored, nor any if every score plugin skips the pod
                    unnamed = {"unnamed": int(fields["feasibleNodes"]) - 1} if int(fields["feasibleNodes"]) > 1 else {}
                    return {"chosen": fields["node"], "feasible": [fields["node"]], **unnamed}
                return {"chosen": fields["node"], "feasible": sorted(scores), "scores": scores}
            elif message.startswith(("Unable to schedule pod", "Error scheduling pod")):
                api.delete(self, pod)
                self.await_log(pod, "Delete event for unscheduled pod")
                reasons = {"reasons": reason_counts(fields["err"])} if message.startswith("Unable") else {}
                return {"feasible": [], **reasons, "message": fields["err"]}
        raise api.RecordingError(f"the scheduler did not judge {api.path_of(pod)}")

    def _give_back_devices(self, pod: Json, claims_before: list[Json]) -> None:
        for claim in claims_before:
            status = {key: claim["status"].get(key) for key in ("allocation", "reservedFor")}
            self.call("PATCH", f"{api.path_of(claim)}/status", {"status": status})
        if made := self.call("GET", api.path_of(pod))[1]["status"].get("extendedResourceClaimStatus"):
            api.delete(self, manifest("ResourceClaim", made["resourceClaimName"], pod["metadata"]["namespace"]))
        if claims_before or made:
            time.sleep(0.03)  # the scheduler watches claims apart from pods

    def remove_bound_pod(self, pod: Json) -> None:
        api.delete(self, pod)
        self.await_log(pod, "Delete event for scheduled pod")

    def await_log(self, pod: Json, wanted: str) -> None:
        if not any(message == wanted for message, _ in self._log_of(pod)):
            raise api.RecordingError(f"{api.path_of(pod)}: the scheduler did not log {wanted!r}")

    def _log_of(self, pod: Json) -> Iterator[tuple[str, dict[str, str]]]:
        """Each new log entry about the pod, as it is written, until patience runs out."""
        mention = f'pod="{pod["metadata"]["namespace"]}/{pod["metadata"]["name"]}"'
        deadline = time.monotonic() + PATIENCE_SECONDS
        with open(self.dir / "kube-scheduler.log", "rb") as log:
            while time.monotonic() < deadline:
                log.seek(self._log_offset)
                line = log.readline().decode()
                if not line.endswith("\n"):
                    time.sleep(0.003)
                    continue
                self._log_offset = log.tell()
                if mention in line and (entry := LOG_LINE.search(line)):
                    fields = LOG_FIELD.findall(entry[2])
                    yield entry[1], {key: json.loads(text) if text[0] == '"' else text for key, text in fields}


def reason_counts(message: str) -> dict[str, int]:
    """Nodes by reason. A plugin that refuses the pod outright gives no count, and stands for all nodes."""
    heading, reasons = first_sentence(message).split(": ", 1)
    counted = re.findall(r"(?:^|, )(\d+) (.*?)(?=, \d+ |$)", reasons)
    return {reason: int(count) for count, reason in counted} or {reasons: int(heading.split()[0].split("/")[1])}


def record_probes(plane: ProbePlane, folder: Path, probes: Probes, only: set[str] | None = None) -> None:
    """Records the folder, or else asks again about `only` those pods, after a longer wait for the caches."""
    folder.mkdir(parents=True, exist_ok=True)
    running = [item for item in probes.cluster if item["kind"] == "Pod"]
    fixtures = [item for item in probes.cluster if item["kind"] != "Pod"]
    for item in fixtures:
        if item["kind"] == "Node":
            record.complete_node(item)
        api.create(plane, item)
    time.sleep(2 if only else 0.3)
    for pod in running:
        api.create(plane, pod)
    plane.await_log(running[-1], "Add event for scheduled pod")
    if only:
        restore_allocations(plane, json.loads((folder / "snapshot.json").read_text())["items"])
    for pod in [] if only else probes.device_holders:
        plane.judge(pod, keeps_devices=True)
    answers: Json = json.loads((folder / "expected.json").read_text()) if only else {}
    if not only:
        write_documents(folder / "pods.yaml", probes.pods)
        api.write_json(folder / "snapshot.json", api.capture(plane))
    for pod in probes.pods:
        if not only or pod["metadata"]["name"] in only:
            answers[pod["metadata"]["name"]] = plane.judge(pod)
    api.write_json(folder / "expected.json", answers)
    for pod in running:
        plane.remove_bound_pod(pod)
    for item in fixtures:
        api.delete(plane, item)
