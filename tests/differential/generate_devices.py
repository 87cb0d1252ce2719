"""Random devices for a cluster's nodes, and random claims for them."""

from __future__ import annotations

from controlplane import ZONE, Json
from dice import Dice
from generate_cluster import GPU, manifest

GPUS, NICS = "gpu.example.com", "nic.example.com"
ATTRIBUTES, CAPACITY = f"device.attributes['{GPUS}']", f"device.capacity['{GPUS}']"
SELECTORS = {
    f"{ATTRIBUTES}.model == 'small'": 3, f"{ATTRIBUTES}.model == 'large'": 3, f"{ATTRIBUTES}.model == 'huge'": 0.7,
    f"{CAPACITY}.memory.compareTo(quantity('20Gi')) >= 0": 2, f"{ATTRIBUTES}.firmware.isGreaterThan(semver('1.5.0'))": 1,
    f"{ATTRIBUTES}.numa == 0 || {ATTRIBUTES}.model.startsWith('l')": 1, f"has({ATTRIBUTES}.linked) && {ATTRIBUTES}.linked": 1,
    f"{ATTRIBUTES}.absent == 1": 0.3,
}


def selectors(*expressions: str) -> list[Json]:
    return [{"cel": {"expression": expression}} for expression in expressions]


class DeviceMaker:
    """`is_gated` adds the fields that 1.34 keeps only behind its gates."""

    def __init__(self, dice: Dice, is_gated: bool) -> None:
        self.dice, self.is_gated = dice, is_gated
        # With the gates, 1.34.3 checks the capacity of a slice's nth device for a request's nth, and crashes if there is
        # none. So a slice's devices are alike, and a shareable one is alone in its slice and asked for once.
        self.shares = is_gated and dice.chance(0.4)
        # It also keeps the counters of a partition that it passes over for a taint or a constraint.
        self.partitions = is_gated and dice.chance(0.4)

    def cluster(self, nodes: list[Json]) -> list[Json]:
        dice = self.dice
        classes = [manifest("DeviceClass", driver, spec={"selectors": selectors(f"device.driver == '{driver}'")})
                   for driver in (GPUS, NICS)]
        if self.is_gated:
            classes[0]["spec"]["extendedResourceName"] = GPU
        slices = [self._gpus(node["metadata"]["name"]) for node in nodes if dice.chance(0.7)]
        in_zone = {"nodeSelectorTerms": [{"matchExpressions": [{"key": ZONE, "operator": "In", "values": ["zone-a"]}]}]}
        reaches: list[Json] = [{"allNodes": True}, {"nodeSelector": in_zone}]
        nics = [{"name": f"nic-{index}"} for index in range(dice.randint(1, 5))]
        return [*classes, *slices, self._slice(NICS, "fabric", nics, **dice.choice(reaches))]

    @staticmethod
    def _slice(driver: str, pool: str, devices: list[Json], **more: object) -> Json:
        return manifest("ResourceSlice", pool, spec={
            "driver": driver, "pool": {"name": pool, "generation": 1, "resourceSliceCount": 1}, "devices": devices, **more})

    def _gpus(self, node: str) -> Json:
        dice = self.dice
        model, devices = dice.choice(["small", "large"]), []
        sharing = dice.weighted({"whole": 2, "partitions": 2 * self.partitions, "capacity": 3 * self.shares})
        for index in range(1 if sharing == "capacity" else dice.choice([1, 2, 2, 4, 5])):
            model = dice.choice(["small", "large"]) if dice.chance(0.15) and not self.is_gated else model
            attributes: Json = {"model": {"string": model}, "numa": {"int": dice.randint(0, 1)},
                                "firmware": {"version": dice.choice(["1.2.0", "1.10.0", "2.0.0-rc.1"])}}
            if dice.chance(0.4):
                attributes["linked"] = {"bool": dice.chance(0.7)}
            memory: Json = {"value": "16Gi" if model == "small" else "40Gi"}
            device: Json = {"name": f"gpu-{index}", "attributes": attributes, "capacity": {"memory": memory}}
            if self.is_gated and sharing != "partitions" and dice.chance(0.15):
                device["taints"] = [{"key": "example.com/worn", "effect": "NoSchedule"}]
            if sharing == "partitions":
                device["consumesCounters"] = [{"counterSet": "card", "counters": {"cores": {"value": str(dice.randint(1, 4))}}}]
            if sharing == "capacity":
                device["allowMultipleAllocations"] = True
                policies: list[Json] = [{}, {"requestPolicy": {"default": "8Gi", "validValues": ["8Gi", "16Gi"]}},
                                        {"requestPolicy": {"default": "4Gi", "validRange": {"min": "4Gi", "step": "4Gi"}}}]
                memory.update(dice.choice(policies))
            devices.append(device)
        counters = [{"name": "card", "counters": {"cores": {"value": "4"}}}] if sharing == "partitions" else []
        return self._slice(GPUS, node, devices, nodeName=node, sharedCounters=counters)

    def _choice(self) -> Json:
        dice = self.dice
        choice: Json = {"deviceClassName": dice.weighted({GPUS: 12, NICS: 2, "absent.example.com": 0.25})}
        if choice["deviceClassName"] == GPUS:
            if dice.chance(0.5):
                choice["selectors"] = selectors(dice.weighted(SELECTORS))
            if self.is_gated and dice.chance(0.3):
                choice["capacity"] = {"requests": {"memory": dice.choice(["5Gi", "8Gi", "20Gi"])}}
            if self.is_gated and dice.chance(0.3):
                choice["tolerations"] = [{"key": "example.com/worn", "operator": "Exists"}]
        if dice.chance(0.08):
            return {**choice, "allocationMode": "All"}
        return {**choice, "count": 1 if self.shares else dice.weighted({1: 10, 2: 3, 3: 0.7})}

    def _request(self, name: str, allows_admin: bool) -> Json:
        if self.dice.chance(0.2):
            return {"name": name, "firstAvailable": [{"name": sub, **self._choice()} for sub in ("best", "next")]}
        return {"name": name,
                "exactly": {**self._choice(), **({"adminAccess": True} if allows_admin and self.dice.chance(0.07) else {})}}

    def claim_spec(self, allows_admin: bool = False) -> Json:
        dice = self.dice
        requests = [self._request(name, allows_admin) for name in ("first", "second")[:dice.weighted({1: 4, 2: 1})]]
        choices = [choice for one in requests for choice in one.get("firstAvailable", [one.get("exactly")])]
        # With `All`, a constraint's error names whichever node's device the scheduler came to first.
        if dice.chance(0.25) and not self.partitions and all("count" in choice for choice in choices):
            return {"devices": {"requests": requests, "constraints": [{"matchAttribute": f"{GPUS}/numa"}]}}
        return {"devices": {"requests": requests}}

    def give_claim(self, pod: Json, name: str, namespace: str, is_shared: bool, allows_admin: bool = False) -> Json:
        """Adds an entry to the pod's spec, and returns the claim or the template that it names."""
        key = "resourceClaimName" if is_shared else "resourceClaimTemplateName"
        pod.setdefault("resourceClaims", []).append({"name": name, key: name})
        spec = self.claim_spec(allows_admin)
        if is_shared:
            return manifest("ResourceClaim", name, namespace, spec=spec)
        return manifest("ResourceClaimTemplate", name, namespace, spec={"spec": spec})
