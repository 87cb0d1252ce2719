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

PATIENCE_SECONDS = 60
LOG_LINE = re.compile(r'\] "([^"]*)"(.*)')
LOG_FIELD = re.compile(r'(\w+)=("(?:[^"\\]|\\.)*"|\S+)')


class ProbePlane(ControlPlane):
    def __init__(self) -> None:
        super().__init__(scheduler_flags=("--vmodule=schedule_one=10,eventhandlers=3",), controllers=False)
        self._log_offset = 0

    def __enter__(self) -> ProbePlane:
        super().__enter__()
        for name in NAMESPACES:
            self.call("POST", api.collection("Namespace"), manifest("Namespace", name, labels={"team": name}))
        return self

    def judge(self, pod: Json) -> Json:
        """The scheduler's answer. The pod is gone from the scheduler's cache when this returns."""
        api.create(self, pod)
        scores: dict[str, dict[str, int]] = {}
        for message, fields in self._log_of(pod):
            if message == "Plugin scored node for pod":
                by_plugin = scores.setdefault(fields["node"], {})
                if score := int(fields["score"]):
                    by_plugin[fields["plugin"]] = score
            elif message == "Successfully bound pod to node":
                self.remove_bound_pod(pod)
                if not scores:  # a lone feasible node is not scored
                    return {"chosen": fields["node"], "feasible": [fields["node"]]}
                return {"chosen": fields["node"], "feasible": sorted(scores), "scores": scores}
            elif message.startswith("Unable to schedule pod"):
                api.delete(self, pod)
                self.await_log(pod, "Delete event for unscheduled pod")
                return {"feasible": [], "reasons": reason_counts(fields["err"]), "message": fields["err"]}
        raise api.RecordingError(f"the scheduler did not judge {api.path_of(pod)}")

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
