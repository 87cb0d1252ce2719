"""A cluster with running workloads, and a question about it: the loss of some nodes, or one workload's headroom."""

from __future__ import annotations

import generate_cluster as cluster
from controlplane import ZONE, Json
from dice import Dice
from generate_cluster import HOSTNAME, manifest
from generate_pod import REQUIRED
from generate_scenario import Scenario


class RunningCluster(Scenario):
    """Unlike a scenario, it has no manifests to apply."""

    def __init__(self, name: str) -> None:
        self.dice = dice = Dice(name)
        self.namespaces = [f"{team}-{name}" for team in ("first", "second")]
        self.nodes = cluster.nodes(dice, dice.randint(4, 7))
        self.apps, self.deployed, self.crowded = [], [], False
        self.cluster = [
            *(manifest("Namespace", n, labels={"team": n.split("-")[0]}) for n in self.namespaces),
            *self.nodes, *cluster.priority_classes(dice), *cluster.storage_classes(dice), cluster.runtime_class(dice),
        ]
        self.target = self._add_workload(self.deployed, dice.weighted({"Deployment": 3, "StatefulSet": 1}))
        others = [self._add_workload(self.deployed, dice.weighted({"Deployment": 6, "StatefulSet": 1.5, "DaemonSet": 1}))
                  for _ in range(dice.randint(1, 3))]
        self._add_namespace_rules([self.target, *others])
        if dice.chance(0.4) and all(item["kind"] != "PodDisruptionBudget" for item in self.deployed):
            meta = self.target["metadata"]
            self.deployed.append(self._budget(meta["name"], meta["namespace"], {"maxUnavailable": 1}))
        self.state = dice.weighted({"drained": 5, "unreachable": 3, "deleted": 2})
        labels = dice.choice(self.nodes)["metadata"]["labels"]
        key = ZONE if ZONE in labels and dice.chance(0.6) else HOSTNAME
        self.selector = f"{key}={labels[key]}"
        self.lost = [node["metadata"]["name"] for node in self.nodes if node["metadata"]["labels"].get(key) == labels[key]]

    def _make_modest(self, pod: Json, kind: str) -> None:
        """Large enough for a cluster to fill up, and seldom tolerant of a lost node."""
        pod.pop("resources", None)
        for container in pod["containers"] + pod.get("initContainers", []):
            container["resources"] = {}
        cpu = "100m" if kind == "DaemonSet" else self.dice.choice(["500m", "700m", "1", "1500m"])
        pod["containers"][0]["resources"] = {"requests": {"cpu": cpu, "memory": self.dice.choice(["256Mi", "1Gi", "2Gi"])}}
        if self.dice.chance(0.5):
            pod.get("affinity", {}).get("podAffinity", {}).pop(REQUIRED, None)
