"""Clusters of other shapes than the lived-in one. Each has 100 nodes to a scale, and a deploy that grows with it."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from pathlib import Path

import yaml
from controlplane import Json

HOST, ZONE = "kubernetes.io/hostname", "topology.kubernetes.io/zone"
REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
VERSIONS = {
    "v1": "Node Namespace Pod Service LimitRange ResourceQuota",
    "apps/v1": "Deployment StatefulSet DaemonSet ReplicaSet",
    "batch/v1": "Job CronJob",
    "policy/v1": "PodDisruptionBudget",
    "autoscaling/v2": "HorizontalPodAutoscaler",
    "scheduling.k8s.io/v1": "PriorityClass",
    "karpenter.sh/v1": "NodePool",
    "resource.k8s.io/v1": "DeviceClass ResourceSlice ResourceClaim ResourceClaimTemplate",
}
VERSION_OF = {kind: version for version, kinds in VERSIONS.items() for kind in kinds.split()}


def make(kind: str, name: str, namespace: str = "", labels: Json | None = None, **fields: object) -> Json:
    metadata: Json = {"name": name, **({"namespace": namespace} if namespace else {}), "labels": labels or {}}
    return {"apiVersion": VERSION_OF[kind], "kind": kind, "metadata": metadata, **fields}


def pod_spec(cpu: str = "250m", **fields: object) -> Json:
    return {"containers": [{"name": "app", "image": "app:1", "resources": {"requests": {"cpu": cpu, "memory": "200Mi"}}}],
            **fields}


def selecting(app: str) -> Json:
    return {"matchLabels": {"app": app}}


def deployment(name: str, namespace: str, replicas: int, spec: Json) -> Json:
    return make("Deployment", name, namespace, spec={
        "replicas": replicas, "selector": selecting(name), "template": {"metadata": {"labels": {"app": name}}, "spec": spec}})


def budget(app: str, namespace: str) -> Json:
    return make("PodDisruptionBudget", app, namespace, spec={"maxUnavailable": 1, "selector": selecting(app)})


def team_taint(team: int) -> list[Json]:
    return [{"key": "team", "value": f"team-{team}", "effect": "NoSchedule"}]


class Shape:
    def __init__(self, scale: int) -> None:
        self.size = 100 * scale
        self.live: list[Json] = [make("Namespace", "shop")]
        self.files: list[Json] = []

    def add_node(self, index: int, labels: Json | None = None, taints: list[Json] | None = None) -> None:
        all_labels = {HOST: f"node-{index}", ZONE: f"zone-{index % 3}", "pool": "general", "kubernetes.io/os": "linux"}
        self.live.append(make("Node", f"node-{index}", labels=all_labels | (labels or {}), spec={"taints": taints or []},
                              status={"allocatable": {"cpu": "16", "memory": "64Gi", "pods": "110"}}))

    def add_nodes(self) -> None:
        for index in range(self.size):
            self.add_node(index)

    def run(self, name: str, namespace: str, nodes: Iterable[int], spec: Json, priority: int = 0) -> None:
        names = [f"node-{index % self.size}" for index in nodes]
        self.live.append(deployment(name, namespace, len(names), spec))
        for number, node in enumerate(names):
            pod = make("Pod", f"{name}-1-{number}", namespace, {"app": name, "pod-template-hash": "1"},
                       spec=spec | {"nodeName": node, "priority": priority}, status={"phase": "Running"})
            pod["metadata"]["ownerReferences"] = [{"kind": "ReplicaSet", "name": f"{name}-1", "controller": True}]
            self.live.append(pod)

    def update(self, name: str, namespace: str, replicas: int, spec: Json) -> None:
        containers = [container | {"image": "app:2"} for container in spec["containers"]]
        self.files.append(deployment(name, namespace, replicas, spec | {"containers": containers}))

    def write(self, folder: Path) -> None:
        self.run("probe", "shop", [0], pod_spec(tolerations=[{"operator": "Exists"}]))
        folder.mkdir(parents=True, exist_ok=True)
        header = {"schedlint": {"version": 1, "kubernetes": "v1.34.3", "kinds": list(VERSION_OF)},
                  "apiVersion": "v1", "kind": "List"}
        items = ",\n".join(json.dumps(item, separators=(",", ":")) for item in self.live)
        (folder / "snapshot.json").write_text(json.dumps(header)[:-1] + f', "items": [\n{items}\n]}}\n')
        (folder / "manifests.yaml").write_text(yaml.dump_all(json.loads(json.dumps(self.files)), Dumper=yaml.CSafeDumper))


def tenants(shape: Shape) -> None:
    """Two namespaces to a node. Their pods keep apart from those of the same organisation."""
    shape.add_nodes()
    for index in range(2 * shape.size):
        namespace, labels = f"tenant-{index}", {"org": f"org-{index // 8}"}
        term = {"topologyKey": HOST, "labelSelector": selecting("web"), "namespaceSelector": {"matchLabels": labels}}
        spec = pod_spec(affinity={"podAntiAffinity": {REQUIRED: [term]}})
        shape.live += [make("Namespace", namespace, labels=labels), budget("web", namespace),
                       make("ResourceQuota", "limits", namespace, spec={"hard": {"pods": "10"}})]
        shape.run("web", namespace, range(3 * index, 3 * index + 3), spec)
        shape.update("web", namespace, 3, spec)


def one_namespace(shape: Shape) -> None:
    """Every workload has a Service, a budget and an autoscaler, live and in the files."""
    shape.add_nodes()
    for index in range(2 * shape.size):
        name = f"app-{index}"
        target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": name}
        scaling = {"scaleTargetRef": target, "minReplicas": 3, "maxReplicas": 6}
        others = [budget(name, "shop"), make("Service", name, "shop", spec={"selector": {"app": name}}),
                  make("HorizontalPodAutoscaler", name, "shop", spec=scaling)]
        shape.live += others
        shape.files += others
        shape.run(name, "shop", range(3 * index, 3 * index + 3), pod_spec())
        shape.update(name, "shop", 3, pod_spec())


def preemption(shape: Shape) -> None:
    """Full nodes, a budget for each four pods, and a deploy of high priority."""
    shape.add_nodes()
    shape.live.append(make("PriorityClass", "urgent", value=1000))
    for index in range(2 * shape.size):
        shape.run(f"batch-{index}", "shop", range(4 * index, 4 * index + 4), pod_spec("1900m"))
        shape.live.append(budget(f"batch-{index}", "shop") | {"status": {"disruptionsAllowed": 1}})
    shape.files += [deployment(f"urgent-{index}", "shop", 5, pod_spec("3", priorityClassName="urgent"))
                    for index in range(shape.size // 5)]


def team_pools(shape: Shape) -> None:
    """A tainted NodePool for each four nodes. Every workload outgrows its nodes, and one in twenty has a typo."""
    for team in range(shape.size // 4):
        labels = {"team": f"team-{team}"}
        template = {"metadata": {"labels": labels}, "spec": {
            "taints": team_taint(team), "nodeClassRef": {"group": "karpenter.k8s.aws", "kind": "EC2NodeClass", "name": "default"},
            "requirements": [{"key": "karpenter.k8s.aws/instance-family", "operator": "In", "values": ["m6i", "r6i"]}]}}
        shape.live.append(make("NodePool", f"team-{team}", spec={"template": template, "limits": {"cpu": "500"}}))
        for index in range(4 * team, 4 * team + 4):
            shape.add_node(index, labels | {"karpenter.sh/nodepool": f"team-{team}"}, team_taint(team))
        for index in range(2 * team, 2 * team + 2):
            spec = pod_spec("6", nodeSelector=labels, tolerations=team_taint(team))
            shape.run(f"app-{index}", "shop", range(4 * team, 4 * team + 4), spec)
            shape.update(f"app-{index}", "shop", 6, spec | ({} if index % 20 else {"nodeSelector": {"team": f"Team-{team}"}}))


def devices(shape: Shape) -> None:
    """Eight GPUs to a node, of which two Jobs ask for half."""
    shape.add_nodes()
    selector = {"cel": {"expression": "device.attributes['gpu.example.com'].model == 'large'"}}
    request = {"name": "gpu", "exactly": {"deviceClassName": "gpu", "selectors": [selector]}}
    shape.live += [make("DeviceClass", "gpu", spec={}),
                   make("ResourceClaimTemplate", "gpu", "shop", spec={"spec": {"devices": {"requests": [request]}}})]
    spec = pod_spec(resourceClaims=[{"name": "gpu", "resourceClaimTemplateName": "gpu"}])
    for index in range(shape.size):
        shape.live.append(make("ResourceSlice", f"node-{index}", spec={
            "driver": "gpu.example.com", "nodeName": f"node-{index}",
            "pool": {"name": f"node-{index}", "generation": 1, "resourceSliceCount": 1},
            "devices": [{"name": f"gpu-{number}", "attributes": {"model": {"string": "large"}}} for number in range(8)]}))
    shape.run("serving", "shop", range(shape.size), spec)
    shape.files += [make("Job", name, "shop", spec={"parallelism": 2 * shape.size, "template": {
        "spec": spec | {"restartPolicy": "Never"}}}) for name in ("train", "tune")]


def replicas(shape: Shape) -> None:
    """One Deployment with a pod for every second node, kept apart by node and spread by zone."""
    shape.add_nodes()
    spread = {"topologyKey": ZONE, "maxSkew": 1, "whenUnsatisfiable": "DoNotSchedule", "labelSelector": selecting("wide")}
    spec = pod_spec(affinity={"podAntiAffinity": {REQUIRED: [{"topologyKey": HOST, "labelSelector": selecting("wide")}]}},
                    topologySpreadConstraints=[spread])
    shape.run("wide", "shop", range(shape.size // 2), spec)
    shape.update("wide", "shop", shape.size // 2, spec)


SHAPES: dict[str, Callable[[Shape], None]] = {
    "tenants": tenants, "one namespace": one_namespace, "preemption": preemption, "team pools": team_pools,
    "devices": devices, "replicas": replicas}


def generate(build: Path, name: str, scale: int) -> Path:
    folder = build / "shapes" / f"{name.replace(' ', '-')}-{scale}"
    if not (folder / "manifests.yaml").exists():
        shape = Shape(scale)
        SHAPES[name](shape)
        shape.write(folder)
    return folder
