"""Has the real API server and scheduler compile and evaluate device selectors, and compares."""

from __future__ import annotations

import json
import re
import time
from collections.abc import Iterator
from pathlib import Path

import api
import record
from check import Comparison
from controlplane import ControlPlane, Json
from generate_scenario import write_documents
from generate_selectors import NAMESPACE, SelectorProbes
from perturb import lint

PATIENCE_SECONDS = 60


def answer_in(message: str) -> str:
    """Only a missing key's words are compared. The others name the types of Go."""
    if "CEL runtime error" not in message:
        return "false"
    missing = re.search(r"no such key: \w+", message)
    return f"error: {missing[0]}" if missing else "error"


def record_selectors(plane: ControlPlane, folder: Path, probes: SelectorProbes) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    record.complete_node(probes.cluster[0])
    for item in probes.cluster:
        api.create(plane, item)
    api.write_json(folder / "snapshot.json", api.capture(plane))
    write_documents(folder / "manifests.yaml", [make(name) for name in probes.expressions for make in (probes.claim, probes.pod)])
    replies = {name: plane.call("POST", api.collection("ResourceClaim", NAMESPACE), probes.claim(name))
               for name in probes.expressions}
    answers = {name: "too costly" if "cost limit" in reply["message"] else "refused"
               for name, (code, reply) in replies.items() if code != 201}
    time.sleep(0.3)  # the scheduler reads from caches
    for name in probes.expressions.keys() - answers.keys():
        api.create(plane, probes.pod(name))
    deadline = time.monotonic() + PATIENCE_SECONDS
    while len(answers) < len(probes.expressions):
        if time.monotonic() > deadline:
            raise api.RecordingError("the scheduler did not judge every pod")
        time.sleep(0.3)
        for pod in api.list_kind(plane, "Pod"):
            for condition in pod["status"].get("conditions", []):
                answers[pod["metadata"]["name"]] = "true" if condition["status"] == "True" else answer_in(condition["message"])
                api.delete(plane, pod)
    api.write_json(folder / "expected.json", {name: [text, answers[name]] for name, text in probes.expressions.items()}, indent=1)
    for item in (*map(probes.claim, probes.expressions), *probes.cluster):
        api.delete(plane, item)


def compare_selectors(binary: str, folder: Path) -> Iterator[Comparison]:
    report: Json = lint(binary, folder / "snapshot.json", "--each", str(folder / "manifests.yaml"))
    refused = {one["object"].rsplit("/", 1)[1] for one in report["findings"] if one["rule"] == "invalid-scheduling-field"}
    pods = {one["name"]: one for one in report["workloads"]}
    for name, (text, real) in json.loads((folder / "expected.json").read_text()).items():
        verdict, message = pods[name]["verdict"], pods[name].get("schedulerMessage", "")
        ours = "refused" if name in refused else {"fits": "true", "pending": answer_in(message)}.get(verdict, verdict)
        if real != "too costly":  # the API server's estimate of the cost is not modelled
            yield real.split(":")[0], text, real, ours
