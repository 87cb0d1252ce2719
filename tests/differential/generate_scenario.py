"""A random cluster, the workloads that run on it, and a change to them, written as a case folder."""

from __future__ import annotations

import copy
import json
from collections.abc import Callable
from pathlib import Path

import generate_cluster as cluster
import yaml
from controlplane import ZONE, Json
from dice import Dice
from generate_cluster import HOSTNAME, PRIORITIES, manifest
from generate_pod import REQUIRED, PodMaker

APPS = ["web", "api", "db", "cache", "queue", "search", "agent", "report"]
DEPLOYMENT_UPDATES: list[Json] = [
    {"maxSurge": 1, "maxUnavailable": 0}, {"maxSurge": 0, "maxUnavailable": 1}, {"maxSurge": 1, "maxUnavailable": 1},
    {"maxSurge": "100%", "maxUnavailable": 0}, {"maxSurge": "50%", "maxUnavailable": "34%"},
    {"maxSurge": 0, "maxUnavailable": "10%"}, {"maxSurge": 2, "maxUnavailable": "50%"},
]
DAEMON_SET_UPDATES: list[Json] = [
    {"maxSurge": 1, "maxUnavailable": 0}, {"maxSurge": "50%", "maxUnavailable": 0}, {"maxSurge": 0, "maxUnavailable": 2},
]
BUDGETS: list[Json] = [{"maxUnavailable": 0}, {"maxUnavailable": 1}, {"minAvailable": "50%"}]


def write_documents(path: Path, objects: list[Json]) -> None:
    # The trip through JSON parts shared values, which YAML would write as aliases.
    path.write_text(yaml.dump_all(json.loads(json.dumps(objects)), Dumper=yaml.CSafeDumper, sort_keys=False))


def pod_spec(workload: Json) -> Json:
    spec: Json = workload["spec"] if workload["kind"] == "Pod" else workload["spec"]["template"]["spec"]
    return spec


class Scenario:
    def __init__(self, name: str) -> None:
        self.dice = dice = Dice(name)
        # The API server caches a namespace's quotas and limit ranges, so no two scenarios share one.
        self.namespaces = [f"{team}-{name}" for team in ("first", "second")]
        self.nodes = cluster.nodes(dice, dice.randint(4, 8))
        self.apps: list[str] = []
        self.story: list[str] = []
        self.cluster = [
            *(manifest("Namespace", n, labels={"team": n.split("-")[0]}) for n in self.namespaces),
            *self.nodes, *cluster.priority_classes(dice), *cluster.storage_classes(dice),
        ]
        self.crowded = dice.chance(0.3)  # the setting for preemption
        if self.crowded:
            self._fill_nodes()
        self.deployed: list[Json] = []
        running = [
            self._add_workload(self.deployed, dice.weighted({"Deployment": 6, "StatefulSet": 3, "DaemonSet": 1.5}))
            for _ in range(dice.randint(1, 3))
        ]
        self._add_namespace_rules(running)
        self.manifests: list[Json] = []
        changed = dice.some(running, 2) if dice.chance(0.8) else []
        for workload in changed:
            self._change(copy.deepcopy(workload))
        for _ in range(dice.weighted({0: 4, 1: 5, 2: 1}) if changed else dice.randint(1, 3)):
            kind = dice.weighted({"Deployment": 4, "StatefulSet": 2, "DaemonSet": 1.5, "Job": 1.5, "Pod": 1.5})
            added = self._add_workload(self.manifests, kind, urgent=self.crowded and dice.chance(0.7))
            self.story.append(f"add {kind} {added['metadata']['name']}")

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "about.txt").write_text(f"Generated: {'; '.join(self.story)}.\n")
        for name, objects in (("cluster", self.cluster), ("deployed", self.deployed), ("manifests", self.manifests)):
            write_documents(folder / f"{name}.yaml", objects)

    def _fill_nodes(self) -> None:
        for node in self.nodes:
            if any(taint["effect"] == "NoExecute" for taint in node["spec"].get("taints", [])):
                continue
            name, millicores = node["metadata"]["name"], int(node["status"]["allocatable"]["cpu"][:-1])
            for index in range(2):
                requests = {"cpu": f"{millicores * self.dice.randint(28, 45) // 100}m"}
                labels = {"app": f"filler-{index}"}
                self.cluster.append(manifest("Pod", f"filler-{name}-{index}", self.namespaces[1], labels, spec={
                    "nodeName": name, "priorityClassName": self.dice.weighted({"low": 4, "medium": 2, "high": 1}),
                    "containers": [{"name": "app", "image": "example.com/app:1", "resources": {"requests": requests}}],
                }))
        if self.dice.chance(0.5):
            limit = {"minAvailable": self.dice.randint(1, len(self.nodes))}
            self.cluster.append(self._budget("filler-0", self.namespaces[1], limit))

    @staticmethod
    def _budget(app: str, namespace: str, limit: Json) -> Json:
        return manifest("PodDisruptionBudget", app, namespace, spec={"selector": {"matchLabels": {"app": app}}, **limit})

    def _maker(self, kind: str, app: str) -> PodMaker:
        others = [other for other in self.apps if other != app]
        revision_label = "pod-template-hash" if kind == "Deployment" else None
        return PodMaker(self.dice, self.nodes, self.namespaces, app, others, revision_label)

    def _add_workload(self, file: list[Json], kind: str, urgent: bool = False) -> Json:
        """Appends a workload to the file, after the objects that go with it."""
        dice = self.dice
        app = dice.choice([app for app in APPS if app not in self.apps])
        self.apps.append(app)
        namespace = self.namespaces[dice.chance(0.12)]
        labels = {"app": app, "tier": dice.choice(["front", "back"])}
        pod = self._maker(kind, app).spec(dice.weighted({0: 2, 1: 5, 2: 3, 3: 1}))
        if dice.chance(0.9 if file is self.deployed else 0.55):
            self._make_modest(pod, kind)
        if urgent:
            pod["containers"][0]["resources"] = {"requests": {"cpu": dice.choice(["1", "1500m", "2"])}}
            pod["priorityClassName"] = dice.weighted({"high": 5, "medium": 2, "polite": 1})
        elif dice.chance(0.25):
            pod["priorityClassName"] = dice.choice(list(PRIORITIES))
        if kind == "Pod":
            workload = manifest(kind, app, namespace, labels, spec=pod)
        else:
            template = {"metadata": {"labels": labels}, "spec": pod}
            workload = manifest(kind, app, namespace, spec={**self._controller_fields(kind, app), "template": template})
        if REQUIRED in pod.get("affinity", {}).get("podAntiAffinity", {}) and "replicas" in workload["spec"]:
            workload["spec"]["replicas"] = min(workload["spec"]["replicas"], dice.randint(2, 3))
        if kind == "Job":
            pod["restartPolicy"] = "Never"
        if kind == "StatefulSet" and dice.chance(0.6):
            workload["spec"]["volumeClaimTemplates"] = [{"metadata": {"name": "data"}, "spec": self._storage(app, 7)}]
        elif kind != "DaemonSet" and dice.chance(0.14):
            file.append(self._mount_shared_claim(workload))
        if kind in ("Deployment", "StatefulSet") and dice.chance(0.2):
            file.append(self._budget(app, namespace, dice.choice(BUDGETS)))
        file.append(workload)
        return workload

    def _make_modest(self, pod: Json, kind: str) -> None:
        """Takes out the commonest reasons not to fit, or most scenarios would fail before their change."""
        for container in pod["containers"] + pod.get("initContainers", []):
            for amounts in container["resources"].values():
                amounts.pop("ephemeral-storage", None)
                amounts.update(cpu="100m" if self.crowded or kind == "DaemonSet" else "400m", memory="256Mi")
        if self.dice.chance(0.6):
            pod.get("affinity", {}).get("podAffinity", {}).pop(REQUIRED, None)
        if self.dice.chance(0.6):
            pod["tolerations"] = [{"operator": "Exists"}]

    def _controller_fields(self, kind: str, app: str) -> Json:
        dice = self.dice
        if kind == "Job":
            return {"parallelism": dice.randint(1, 4), **({"completions": dice.randint(1, 6)} if dice.chance(0.5) else {})}
        fields: Json = {"selector": {"matchLabels": {"app": app}}}
        if kind != "DaemonSet":
            fields["replicas"] = dice.weighted({1: 3.5, 2: 4, 3: 3, 4: 1, 5: 0.4})
        if kind == "StatefulSet":
            fields.update(serviceName=app, podManagementPolicy=dice.weighted({"OrderedReady": 2, "Parallel": 1}))
        return {**fields, **self._strategy(kind)}

    def _strategy(self, kind: str) -> Json:
        dice = self.dice
        if dice.chance(0.35):
            return {}
        if kind == "Deployment":
            rolling = {"type": "RollingUpdate", "rollingUpdate": dice.choice(DEPLOYMENT_UPDATES)}
            return {"strategy": {"type": "Recreate"} if dice.chance(0.2) else rolling}
        if kind == "DaemonSet":
            return {"updateStrategy": {"type": "RollingUpdate", "rollingUpdate": dice.choice(DAEMON_SET_UPDATES)}}
        rolling = {"type": "RollingUpdate", "rollingUpdate": {"partition": dice.weighted({0: 3, 1: 2, 2: 1})}}
        return {"updateStrategy": {"type": "OnDelete"} if dice.chance(0.12) else rolling}

    def _storage(self, app: str, most_volumes: int) -> Json:
        """A claim's spec. If its class has no provisioner, the cluster gets some volumes for it."""
        dice = self.dice
        storage_class, mode = dice.choice(["zonal", "local"]), dice.weighted({"ReadWriteOnce": 3, "ReadWriteOncePod": 1})
        if storage_class == "local":
            for index in range(dice.randint(most_volumes // 2, most_volumes)):
                labels = dice.choice(self.nodes)["metadata"]["labels"]
                key = ZONE if ZONE in labels and dice.chance(0.3) else HOSTNAME
                size = dice.weighted({"5Gi": 5, "20Gi": 4, "1Gi": 1})
                self.cluster.append(cluster.volume(f"{app}-{index}", "local", mode, size, key, labels[key]))
        return cluster.claim_spec(storage_class, mode)

    def _mount_shared_claim(self, workload: Json) -> Json:
        app, namespace = workload["metadata"]["name"], workload["metadata"]["namespace"]
        pod_spec(workload)["volumes"] = [{"name": "shared", "persistentVolumeClaim": {"claimName": app}}]
        spec = self._storage(app, 2)
        if spec["accessModes"] == ["ReadWriteOncePod"] and "replicas" in workload["spec"] and self.dice.chance(0.8):
            workload["spec"]["replicas"] = 1
        return manifest("PersistentVolumeClaim", app, namespace, spec=spec)

    def _add_namespace_rules(self, running: list[Json]) -> None:
        dice, namespace = self.dice, self.namespaces[0]
        if dice.chance(0.15):
            self.cluster.append(cluster.limit_range(dice, namespace))
        if dice.chance(0.2):
            pods = sum(workload["spec"].get("replicas", len(self.nodes)) for workload in running)
            limits = {
                "pods": str(pods + dice.randint(0, 5)), "requests.cpu": f"{pods * 600 + dice.randint(0, 6) * 500}m",
                "requests.memory": f"{pods + dice.randint(0, 4)}Gi", "persistentvolumeclaims": str(dice.randint(2, 5)),
            }
            spec: Json = {"hard": {key: limits[key] for key in dice.some(list(limits), 2)}}
            if "persistentvolumeclaims" not in spec["hard"] and dice.chance(0.2):
                scope = {"scopeName": "PriorityClass", "operator": "In", "values": ["medium", "high"]}
                spec["scopeSelector"] = {"matchExpressions": [scope]}
            self.cluster.append(manifest("ResourceQuota", "quota", namespace, spec=spec))

    def _change(self, workload: Json) -> None:
        edits: dict[Callable[[Json], None], float] = {
            self._new_image: 5, self._rescale: 3, self._resize: 2, self._add_trait: 2.5, self._drop_trait: 1.5,
            self._new_strategy: 1, self._new_priority: 0.7, self._omit_replicas: 0.3,
        }
        chosen = dict.fromkeys(self.dice.weighted(edits) for _ in range(self.dice.randint(1, 3)))
        for edit in chosen:
            edit(workload)
        self.manifests.append(workload)
        names = ", ".join(edit.__name__.strip("_").replace("_", " ") for edit in chosen)
        self.story.append(f"{workload['kind']} {workload['metadata']['name']}: {names}")

    def _new_image(self, workload: Json) -> None:
        pod_spec(workload)["containers"][0]["image"] = "example.com/app:2"

    def _rescale(self, workload: Json) -> None:
        if "replicas" in workload["spec"]:
            workload["spec"]["replicas"] = max(0, workload["spec"]["replicas"] + self.dice.choice([-2, -1, -1, 1, 1, 2, 3]))

    def _omit_replicas(self, workload: Json) -> None:
        workload["spec"].pop("replicas", None)

    def _resize(self, workload: Json) -> None:
        resized = self._maker(workload["kind"], workload["metadata"]["name"]).container("app")
        pod_spec(workload)["containers"][0]["resources"] = resized["resources"]

    def _add_trait(self, workload: Json) -> None:
        self._maker(workload["kind"], workload["metadata"]["name"]).add_trait(pod_spec(workload))

    def _drop_trait(self, workload: Json) -> None:
        spec = pod_spec(workload)
        if optional := [field for field in spec if field != "containers"]:
            del spec[self.dice.choice(optional)]

    def _new_strategy(self, workload: Json) -> None:
        strategy = self._strategy(workload["kind"])
        # An apply cannot drop a `rollingUpdate` that the server filled in, and these types forbid one.
        if all(value["type"] == "RollingUpdate" for value in strategy.values()):
            workload["spec"].update(strategy)

    def _new_priority(self, workload: Json) -> None:
        pod_spec(workload)["priorityClassName"] = self.dice.choice(list(PRIORITIES))
