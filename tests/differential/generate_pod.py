"""Random pod specs, as a set of traits that can be added to a spec one at a time."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from controlplane import ZONE, Json
from dice import Dice
from generate_cluster import GPU, HOSTNAME, TAINTS

REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution"
IMAGES = ["example.com/app:1", "example.com/big:1"]


def pod_spec(workload: Json) -> Json:
    spec: Json = workload["spec"] if workload["kind"] == "Pod" else workload["spec"]["template"]["spec"]
    return spec


@dataclass
class PodMaker:
    """Makes the spec of a pod labelled `app`, with rules that mostly refer to things that exist."""

    dice: Dice
    nodes: list[Json]
    namespaces: list[str]
    app: str
    other_apps: list[str]
    revision_label: str | None = None  # for matchLabelKeys

    def spec(self, trait_count: int) -> Json:
        spec: Json = {"containers": [self.container("app")]}
        for _ in range(trait_count):
            self.add_trait(spec)
        return spec

    def add_trait(self, spec: Json) -> None:
        traits: dict[Callable[[Json], None], float] = {
            self.node_selector: 2, self.node_affinity: 2, self.preferred_nodes: 1, self.tolerations: 3,
            self.pod_affinity: 1.5, self.anti_affinity: 3, self.preferred_pods: 1.5, self.spread: 3.5,
            self.host_port: 1.5, self.more_containers: 1.5, self.device: 0.5, self.host_network: 0.5,
            self.runtime_class: 0.7, self.pod_resources: 0.5,
        }
        self.dice.weighted(traits)(spec)

    def container(self, name: str) -> Json:
        amounts = {
            "cpu": self.dice.weighted({"50m": 2, "100m": 4, "250m": 4, "500m": 4, "1": 2.5, "1500m": 1, "3": 0.4}),
            "memory": self.dice.weighted({"64Mi": 3, "256Mi": 4, "500M": 2, "1Gi": 3, "2.5Gi": 1, "6Gi": 0.3}),
        }
        if self.dice.chance(0.05):
            amounts["ephemeral-storage"] = self.dice.choice(["1Gi", "15Gi"])
        if self.dice.chance(0.05):
            del amounts[self.dice.choice(["cpu", "memory"])]
        sections = self.dice.weighted({("requests",): 14, ("limits",): 2, ("requests", "limits"): 3, (): 1})
        return {"name": name, "image": self.dice.choice(IMAGES), "resources": {key: dict(amounts) for key in sections}}

    def more_containers(self, spec: Json) -> None:
        role = self.dice.choice(["container", "init", "sidecar"])
        containers = spec.setdefault("containers" if role == "container" else "initContainers", [])
        added = self.container(f"{'extra' if role == 'container' else 'init'}-{len(containers)}")
        if "resources" in spec:
            added["resources"] = {}
        containers.append({**added, "restartPolicy": "Always"} if role == "sidecar" else added)

    def device(self, spec: Json) -> None:
        spec["containers"][0]["resources"].setdefault("limits", {})[GPU] = "1"

    def host_port(self, spec: Json) -> None:
        number = self.dice.choice([8080, 9100])
        port: Json = {"containerPort": number, "hostPort": number}
        if self.dice.chance(0.15):
            port["protocol"] = "UDP"
        if self.dice.chance(0.15):
            port["hostIP"] = self.dice.choice(["127.0.0.1", "127.0.0.2"])
        spec["containers"][0]["ports"] = [port]

    def host_network(self, spec: Json) -> None:
        spec["hostNetwork"] = True
        spec["containers"][0]["ports"] = [{"containerPort": self.dice.choice([8080, 9100])}]

    def runtime_class(self, spec: Json) -> None:
        spec["runtimeClassName"] = "sandbox"

    def pod_resources(self, spec: Json) -> None:
        """The pod's own amounts may not be below its containers', so those are dropped."""
        for container in spec["containers"] + spec.get("initContainers", []):
            container["resources"] = {}
        amounts = {"cpu": self.dice.choice(["500m", "2", "3"]), "memory": self.dice.choice(["1Gi", "6Gi"])}
        spec["resources"] = {self.dice.choice(["requests", "limits"]): amounts}

    def tolerations(self, spec: Json) -> None:
        present = [taint for node in self.nodes for taint in node["spec"].get("taints", [])]
        spec["tolerations"] = [self._toleration(taint) for taint in self.dice.some(present or TAINTS, 3)]

    def node_selector(self, spec: Json) -> None:
        key, value = self._node_label()
        spec["nodeSelector"] = {key: value}

    def node_affinity(self, spec: Json) -> None:
        terms = [self._node_term() for _ in range(self.dice.weighted({1: 3, 2: 1}))]
        self._affinity(spec, "nodeAffinity")[REQUIRED] = {"nodeSelectorTerms": terms}

    def preferred_nodes(self, spec: Json) -> None:
        preference = {"weight": self.dice.randint(1, 100), "preference": self._node_term()}
        self._affinity(spec, "nodeAffinity").setdefault(PREFERRED, []).append(preference)

    def pod_affinity(self, spec: Json) -> None:
        self._affinity(spec, "podAffinity").setdefault(REQUIRED, []).append(self._pod_term(itself=0.3))

    def anti_affinity(self, spec: Json) -> None:
        self._affinity(spec, "podAntiAffinity").setdefault(REQUIRED, []).append(self._pod_term(itself=0.65))

    def preferred_pods(self, spec: Json) -> None:
        preference = {"weight": self.dice.randint(1, 100), "podAffinityTerm": self._pod_term(itself=0.5)}
        self._affinity(spec, self.dice.choice(["podAffinity", "podAntiAffinity"])).setdefault(PREFERRED, []).append(preference)

    def spread(self, spec: Json) -> None:
        key, hard = self._topology_key(), self.dice.chance(0.75)
        constraint: Json = {
            "topologyKey": key, "maxSkew": self.dice.weighted({1: 4, 2: 1}), "labelSelector": self._selector(itself=0.85),
            "whenUnsatisfiable": "DoNotSchedule" if hard else "ScheduleAnyway",
        }
        if hard and self.dice.chance(0.15):
            constraint["minDomains"] = self.dice.randint(2, 4)
        for policy in ("nodeAffinityPolicy", "nodeTaintsPolicy"):
            if self.dice.chance(0.25):
                constraint[policy] = self.dice.choice(["Honor", "Ignore"])
        if self.revision_label and self.dice.chance(0.3):
            constraint["matchLabelKeys"] = [self.revision_label]
        others = [c for c in spec.get("topologySpreadConstraints", []) if c["topologyKey"] != key]
        spec["topologySpreadConstraints"] = [*others, constraint]

    @staticmethod
    def _affinity(spec: Json, kind: str) -> Json:
        section: Json = spec.setdefault("affinity", {}).setdefault(kind, {})
        return section

    def _toleration(self, taint: Json) -> Json:
        forms: list[Json] = [dict(taint), {"key": taint["key"], "operator": "Exists"}, {"operator": "Exists"},
                             {"key": taint["key"], "operator": "Exists", "effect": "NoSchedule"}]
        return self.dice.choices(forms, [4, 3, 1, 1])[0]

    def _node_label(self) -> tuple[str, str]:
        labels = self.dice.choice(self.nodes)["metadata"]["labels"]
        key = self.dice.weighted({"pool": 4, ZONE: 2, "disk": 2, "kubernetes.io/os": 1, HOSTNAME: 0.5})
        return key, labels.get(key, "absent")

    def _node_term(self) -> Json:
        if self.dice.chance(0.08):
            name = self.dice.choice(self.nodes)["metadata"]["name"]
            return {"matchFields": [{"key": "metadata.name", "operator": self.dice.choice(["In", "NotIn"]), "values": [name]}]}
        return {"matchExpressions": [self._node_requirement() for _ in range(self.dice.weighted({1: 4, 2: 1}))]}

    def _node_requirement(self) -> Json:
        operator = self.dice.weighted({"In": 6, "NotIn": 2, "Exists": 1, "DoesNotExist": 0.5, "Gt": 0.5, "Lt": 0.5})
        if operator in ("Gt", "Lt"):
            return {"key": "generation", "operator": operator, "values": [str(self.dice.randint(4, 6))]}
        if operator in ("Exists", "DoesNotExist"):
            return {"key": self.dice.choice(["disk", "rack"]), "operator": operator}
        key, value = self._node_label()
        another = self.dice.choice(self.nodes)["metadata"]["labels"].get(key, value) if operator == "In" else value
        return {"key": key, "operator": operator, "values": sorted({value, another})}

    def _topology_key(self) -> str:
        return self.dice.weighted({HOSTNAME: 5, ZONE: 4, "rack": 1})

    def _selector(self, itself: float) -> Json:
        app = self.app if not self.other_apps or self.dice.chance(itself) else self.dice.choice(self.other_apps)
        apps = sorted({app, self.dice.choice([app, *self.other_apps])})
        forms: list[Json] = [
            {"matchLabels": {"app": app}}, {"matchExpressions": [{"key": "app", "operator": "In", "values": apps}]},
            {"matchLabels": {"tier": self.dice.choice(["front", "back"])}},
            {"matchExpressions": [{"key": "app", "operator": "NotIn", "values": [app]}]}, {},
        ]
        return self.dice.choices(forms, [14, 4, 1.5, 0.3, 0.2])[0]

    def _pod_term(self, itself: float) -> Json:
        term: Json = {"topologyKey": self._topology_key(), "labelSelector": self._selector(itself)}
        scopes: list[Json] = [{}, {"namespaceSelector": {}}, {"namespaces": self.dice.some(self.namespaces, 2)},
                              {"namespaceSelector": {"matchLabels": {"team": "first"}}}]
        term.update(self.dice.choices(scopes, [12, 2, 1, 1])[0])
        if self.revision_label and self.dice.chance(0.15):
            term[self.dice.weighted({"matchLabelKeys": 4, "mismatchLabelKeys": 1})] = [self.revision_label]
        return term
