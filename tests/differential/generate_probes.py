"""A random cluster with running pods, and single pods to judge against it."""

from __future__ import annotations

import generate_cluster as cluster
from controlplane import ZONE, Json
from dice import Dice
from generate_cluster import HOSTNAME, manifest
from generate_devices import DeviceMaker
from generate_pod import IMAGES, PodMaker
from generate_setup import PROFILE_NAMES, Setup

APPS = ["web", "api", "db", "cache"]
NAMESPACES = ["first", "second"]
CLAIMS = [f"claim-{index}" for index in range(5)]


class Probes:
    """All pods have one priority and all claims are bound, so judging a pod leaves no trace in the cluster."""

    def __init__(self, name: str, pod_count: int) -> None:
        self.dice = dice = Dice(f"probes-{name}")
        self.nodes = cluster.nodes(dice, dice.randint(3, 12))
        for node in self.nodes:
            images = [{"names": [image], "sizeBytes": size} for image, size in zip(IMAGES, (90_000_000, 900_000_000))]
            node["status"]["images"] = [image for image in images if dice.chance(0.3)]
        self.cluster = [*self.nodes, *self._storage(), cluster.runtime_class(dice)]
        self.cluster += [  # a Service brings the default spread constraints into play
            manifest("Service", app, NAMESPACES[0], spec={"clusterIP": "None", "selector": {"app": app}})
            for app in dice.some(APPS, 2)
        ]
        self.cluster += [self._running_pod(f"running-{index}") for index in range(dice.randint(1, 2 * len(self.nodes)))]
        self.pods = [self._pod(f"probe-{index}", dice.randint(0, 5)) for index in range(pod_count)]
        self._add_devices(Dice(f"devices-{name}"), Setup.of(name))

    def _add_devices(self, dice: Dice, setup: Setup) -> None:
        """The scheduler allocates the claims of `device_holders` first, and they stay so."""
        maker = DeviceMaker(dice, bool(setup.gates))
        self.cluster += maker.cluster(self.nodes)
        self.device_holders = [manifest("Pod", f"holder-{index}", NAMESPACES[0],
                                        spec={"containers": [{"name": "app", "image": "app"}]})
                               for index in range(dice.randint(0, 5))]
        held = [maker.give_claim(pod["spec"], pod["metadata"]["name"], NAMESPACES[0], True) for pod in self.device_holders]
        self.cluster += held
        for pod in self.pods:
            name, namespace = pod["metadata"]["name"], pod["metadata"]["namespace"]
            if dice.chance(0.4):
                pod["spec"]["schedulerName"] = dice.choice(PROFILE_NAMES)
            # Beside a claim, the alpha feature takes a device even on a node that offers the resource itself.
            if setup.gates and cluster.GPU in pod["spec"]["containers"][0]["resources"].get("limits", {}):
                continue
            for index in range(dice.weighted({0: 6, 1: 3.5, 2: 0.5})):
                self.cluster.append(maker.give_claim(pod["spec"], f"{name}-{index}", namespace, True, allows_admin=True))
            if held and namespace == NAMESPACES[0] and dice.chance(0.06):
                joined = {"name": "joined", "resourceClaimName": dice.choice(held)["metadata"]["name"]}
                pod["spec"].setdefault("resourceClaims", []).append(joined)

    def _storage(self) -> list[Json]:
        dice, objects = self.dice, []
        for name in CLAIMS:
            mode = dice.weighted({"ReadWriteOnce": 2, "ReadWriteOncePod": 1})
            labels = dice.choice(self.nodes)["metadata"]["labels"]
            key = dice.choice([key for key in (ZONE, HOSTNAME, "kubernetes.io/os") if key in labels])
            volume = cluster.volume(name, "", mode, "5Gi", key, labels[key])
            if dice.chance(0.2):
                volume["metadata"]["labels"] = {ZONE: "__".join(dice.some(cluster.ZONES, 2))}
            claim = manifest("PersistentVolumeClaim", name, NAMESPACES[0], spec=cluster.claim_spec("", mode))
            claim["spec"]["volumeName"] = name
            claim["metadata"]["annotations"] = {"pv.kubernetes.io/bind-completed": "yes"}
            objects += [volume, claim]
        return objects + cluster.attach_limits(dice, self.nodes)

    def _running_pod(self, name: str) -> Json:
        pod = self._pod(name, self.dice.randint(0, 2))
        pod["spec"]["nodeName"] = self.dice.choice(self.nodes)["metadata"]["name"]
        return pod

    def _pod(self, name: str, trait_count: int) -> Json:
        dice = self.dice
        app, namespace = dice.choice(APPS), NAMESPACES[dice.chance(0.2)]
        labels = {"app": app, "tier": dice.choice(["front", "back"]), "revision": dice.choice(["1", "2"])}
        spec = PodMaker(dice, self.nodes, NAMESPACES, app, [a for a in APPS if a != app], "revision").spec(trait_count)
        if namespace == NAMESPACES[0] and dice.chance(0.15):
            spec["volumes"] = [{"name": claim, "persistentVolumeClaim": {"claimName": claim}} for claim in dice.some(CLAIMS, 2)]
        return manifest("Pod", name, namespace, labels, spec=spec)
