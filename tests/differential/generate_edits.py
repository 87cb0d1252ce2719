"""Random edits to a workload that already runs."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from controlplane import Json
from dice import Dice
from generate_cluster import PRIORITIES
from generate_pod import PodMaker, pod_spec

DEPLOYMENT_UPDATES: list[Json] = [
    {"maxSurge": 1, "maxUnavailable": 0}, {"maxSurge": 0, "maxUnavailable": 1}, {"maxSurge": 1, "maxUnavailable": 1},
    {"maxSurge": "100%", "maxUnavailable": 0}, {"maxSurge": "50%", "maxUnavailable": "34%"},
    {"maxSurge": 0, "maxUnavailable": "10%"}, {"maxSurge": 2, "maxUnavailable": "50%"},
]
DAEMON_SET_UPDATES: list[Json] = [
    {"maxSurge": 1, "maxUnavailable": 0}, {"maxSurge": "50%", "maxUnavailable": 0}, {"maxSurge": 0, "maxUnavailable": 2},
]


def strategy(dice: Dice, kind: str) -> Json:
    if kind == "ReplicaSet" or dice.chance(0.35):
        return {}
    if kind == "Deployment":
        rolling = {"type": "RollingUpdate", "rollingUpdate": dice.choice(DEPLOYMENT_UPDATES)}
        return {"strategy": {"type": "Recreate"} if dice.chance(0.2) else rolling}
    if kind == "DaemonSet":
        return {"updateStrategy": {"type": "RollingUpdate", "rollingUpdate": dice.choice(DAEMON_SET_UPDATES)}}
    rolling = {"type": "RollingUpdate", "rollingUpdate": {"partition": dice.weighted({0: 3, 1: 2, 2: 1})}}
    return {"updateStrategy": {"type": "OnDelete"} if dice.chance(0.12) else rolling}


@dataclass
class Editor:
    dice: Dice
    maker: PodMaker
    workload: Json

    def edit(self) -> str:
        """Makes up to three edits in place, and names them."""
        edits: dict[Callable[[], None], float] = {
            self.new_image: 5, self.rescale: 3, self.resize: 2, self.add_trait: 2.5, self.drop_trait: 1.5,
            self.new_strategy: 1, self.new_priority: 0.7, self.omit_replicas: 0.3, self.relabel: 1,
        }
        if self.workload["kind"] == "StatefulSet":
            edits[self.shift_ordinals] = 1
        chosen = dict.fromkeys(self.dice.weighted(edits) for _ in range(self.dice.randint(1, 3)))
        for edit in chosen:
            edit()
        return ", ".join(edit.__name__.replace("_", " ") for edit in chosen)

    def new_image(self) -> None:
        pod_spec(self.workload)["containers"][0]["image"] = "example.com/app:2"

    def rescale(self) -> None:
        spec = self.workload["spec"]
        if "replicas" in spec:
            spec["replicas"] = max(0, spec["replicas"] + self.dice.choice([-2, -1, -1, 1, 1, 2, 3]))

    def omit_replicas(self) -> None:
        self.workload["spec"].pop("replicas", None)

    def resize(self) -> None:
        pod_spec(self.workload)["containers"][0]["resources"] = self.maker.container("app")["resources"]

    def add_trait(self) -> None:
        self.maker.add_trait(pod_spec(self.workload))

    def drop_trait(self) -> None:
        spec = pod_spec(self.workload)
        if optional := [field for field in spec if field != "containers"]:
            del spec[self.dice.choice(optional)]

    def relabel(self) -> None:
        labels = self.workload["spec"]["template"]["metadata"]["labels"]
        labels["tier"] = "back" if labels["tier"] == "front" else "front"

    def shift_ordinals(self) -> None:
        self.workload["spec"]["ordinals"] = {"start": self.dice.randint(1, 3)}

    def new_strategy(self) -> None:
        fields = strategy(self.dice, self.workload["kind"])
        # An apply cannot drop a `rollingUpdate` that the server filled in, and these types forbid one.
        if all(value["type"] == "RollingUpdate" for value in fields.values()):
            self.workload["spec"].update(fields)

    def new_priority(self) -> None:
        pod_spec(self.workload)["priorityClassName"] = self.dice.choice(list(PRIORITIES))
