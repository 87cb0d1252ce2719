"""Random CEL expressions about one device. Some are wrong on purpose."""

from __future__ import annotations

from controlplane import Json
from dice import Dice
from generate_cluster import manifest
from generate_devices import ATTRIBUTES, CAPACITY, GPUS, selectors

NAMESPACE = "first"
DEVICE = {
    "name": "gpu-0",
    "attributes": {"type": {"string": "gpu"}, "product": {"string": "Model A100-40GB"}, "slot": {"string": "7"},
                   "index": {"int": 3}, "linked": {"bool": True}, "firmware": {"version": "8.0.0"},
                   "other.example.com/lane": {"int": 0}},
    "capacity": {"memory": {"value": "40Gi"}, "cores": {"value": "7"}},
}
# Each `{type}` stands for an expression of that type. The forms in the first list of each hold no other.
FORMS: dict[str, tuple[list[str], list[str]]] = {
    "bool": (["true", "false", "$A.linked", "$A['linked']", "has($A.type)", "has($A.absent)", "has($C.memory)", "'slot' in $A",
              "'lane' in $A", "'other.example.com' in device.attributes", "'absent.example.com' in device.capacity",
              "$A.?absent.hasValue()", "$A.?linked.orValue(false)", "$A.absent"],
             ["{bool} && {bool}", "({bool} || {bool})", "{bool} || {bool} && {bool}", "!({bool})", "({bool} ? {bool} : {bool})",
              "{int} {order} {int}", "{int} {equal} {int}", "{string} {order} {string}", "{string} {equal} {string}",
              "$A.index {order} 2.5", "$A.index {equal} 3.0", "{quantity} {equal} {quantity}", "{semver} {equal} {semver}",
              "{quantity}.isGreaterThan({quantity})", "{quantity}.isLessThan({quantity})", "{semver}.isGreaterThan({semver})",
              "{semver}.isLessThan({semver})", "{string}.startsWith({string})", "{string}.endsWith({string})",
              "{string}.contains({string})", "{string}.matches({pattern})", "{string} in ['gpu', '7']", "{int} in [1, 3]",
              "['A100', 'H100'].exists(x, {string}.contains(x))", "[1, 2].all(x, x {order} {int})",
              "cel.bind(a, $A, a.type {equal} {string})", "isSemver({string})", "isQuantity({string})"]),
    "int": (["0", "3", "-2", "7", "$A.index", "$A.absent", "device.attributes['other.example.com'].lane", "size($A)",
             "size(device.capacity['absent.example.com'])", "$A.?absent.orValue(1)", "int($A.slot)", "int($A.type)"],
            ["({int} + 1)", "(2 - {int})", "({int} * 2)", "(6 / {int})", "({int} % 2)", "size({string})", "{string}.size()",
             "{quantity}.compareTo({quantity})", "{semver}.compareTo({semver})", "{semver}.major()", "{semver}.patch()"]),
    "string": (["'gpu'", '"GPU"', "''", "'7'", "'A100'", r"r'a\b'", r"'it\'s'", "'8.0.0'", "device.driver", "$A.type",
                "$A.product",
                "$A.slot", "$A.absent"],
               ["{string}.lowerAscii()", "{string}.upperAscii()", "{string}.substring(1)", "{string}.substring(1, 3)",
                "('g' + {string})", "string($A.index)"]),
    "quantity": (["$C.memory", "$C['cores']", "$C.absent", "quantity('40960Mi')", "quantity('7000m')", "quantity('43G')",
                  "quantity('40GB')", "quantity($A.slot)"], []),
    "semver": (["$A.firmware", "semver('8.0.0')", "semver('7.10.2')", "semver('8.0.0-rc.1')", "semver('8.0.0+b')",
                "semver('v8.0', true)", "semver('8.0')"], []),
    "pattern": (["'A100'", "'(?i)^gpu$'", r"'\\d+GB$'", "'[a-'", r"'\d'"], []),
    "order": (["<", "<=", ">", ">="], []),
    "equal": (["==", "!="], []),
}
VALUES = ["int", "string", "quantity", "semver"]


class Expander(dict[str, str]):
    def __init__(self, dice: Dice, depth: int) -> None:
        self.dice, self.depth = dice, depth

    def __missing__(self, wanted: str) -> str:
        dice = self.dice
        if wanted in VALUES and dice.chance(0.04):
            wanted = dice.choice(VALUES)
        leaves, nested = FORMS[wanted]
        if nested and self.depth > 0 and dice.chance(0.9 if wanted == "bool" else 0.3):
            return dice.choice(nested).format_map(Expander(dice, self.depth - 1))
        return dice.choice(leaves)


class SelectorProbes:
    """One pod for each expression. They all have admin access, so none takes the device."""

    def __init__(self, name: str, count: int) -> None:
        dice = Dice(f"selectors {name}")
        node = manifest("Node", "node-0", spec={}, status={"allocatable": {"cpu": "8", "memory": "8Gi", "pods": "500"}})
        pool = {"name": "node-0", "generation": 1, "resourceSliceCount": 1}
        self.cluster = [node, manifest("DeviceClass", "any", spec={}), manifest(
            "ResourceSlice", "node-0", spec={"driver": GPUS, "nodeName": "node-0", "pool": pool, "devices": [DEVICE]})]
        texts = [Expander(dice, dice.randint(1, 3))["bool"].replace("$A", ATTRIBUTES).replace("$C", CAPACITY)
                 for _ in range(count)]
        self.expressions = {f"{name}-{index}": text for index, text in enumerate(texts)}

    def claim(self, name: str) -> Json:
        exactly = {"deviceClassName": "any", "adminAccess": True, "selectors": selectors(self.expressions[name])}
        return manifest("ResourceClaim", name, NAMESPACE, spec={"devices": {"requests": [{"name": "gpu", "exactly": exactly}]}})

    @staticmethod
    def pod(name: str) -> Json:
        return manifest("Pod", name, NAMESPACE, spec={
            "containers": [{"name": "app", "image": "app"}], "resourceClaims": [{"name": "gpu", "resourceClaimName": name}]})
