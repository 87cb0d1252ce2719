"""A zone's nodes and pods are taken from a real control plane, after schedlint has said what follows."""

import json
import unittest
from collections import Counter

from harness import BINARY, Plane, checked, deployment, node, run
from record import settle

ZONE = "topology.kubernetes.io/zone"


def requesting(cpu, workload):
    workload["spec"]["template"]["spec"]["containers"][0]["resources"] = {"requests": {"cpu": cpu}}
    return workload


def stateful_set(name):
    workload = {**deployment(name, 3), "kind": "StatefulSet"}
    del workload["spec"]["strategy"]
    claim = {"accessModes": ["ReadWriteOnce"], "storageClassName": "zonal", "resources": {"requests": {"storage": "1Gi"}}}
    workload["spec"]["volumeClaimTemplates"] = [{"metadata": {"name": "data"}, "spec": claim}]
    workload["spec"]["template"]["spec"]["topologySpreadConstraints"] = [
        {"maxSkew": 1, "topologyKey": ZONE, "whenUnsatisfiable": "DoNotSchedule", "labelSelector": workload["spec"]["selector"]}
    ]
    return workload


class ZoneLoss(unittest.TestCase):
    def test_the_pods_left_pending_are_those_predicted(self):
        plane = self.enterContext(Plane())
        checked(plane.apply(
            *(node(zone, **{ZONE: zone}) for zone in "abc"),
            {"apiVersion": "storage.k8s.io/v1", "kind": "StorageClass", "metadata": {"name": "zonal"},
             "provisioner": "disk.example.com", "volumeBindingMode": "WaitForFirstConsumer"},
            deployment("plain", 4), deployment("apart", 3, apart=True), deployment("pinned", 2, nodeSelector={ZONE: "a"}),
            requesting("3", deployment("large", 3)), stateful_set("db"),
        ))
        for name in ("deployment/plain", "deployment/apart", "deployment/pinned", "deployment/large", "statefulset/db"):
            checked(plane.kubectl("rollout", "status", "--timeout=90s", name))

        def audit(*flags):
            return json.loads(run(BINARY, "audit", f"--kubeconfig={plane.kubeconfig}", "-o", "json", *flags).stdout)

        predicted = {one["name"]: one["replicas"] - one["placed"] for one in audit("--without-nodes", f"{ZONE}=a")["workloads"]}
        table = {row["object"].split("/")[-1]: row["running"] - row["losses"].get("a", {"left": row["running"]})["left"]
                 for row in audit("--survive", ZONE)["survival"][0]["workloads"]}

        checked(plane.kubectl("delete", "node", "a"))
        settle(plane)
        checked(plane.kubectl("delete", "pods", "--field-selector=spec.nodeName=a", "--force"))
        settle(plane, 4)
        pending = Counter(pod["metadata"]["labels"]["app"] for pod in plane.get("pods")["items"] if "nodeName" not in pod["spec"])
        self.assertEqual(pending, {"apart": 1, "pinned": 2, "large": 1, "db": 1})
        self.assertEqual(+Counter(predicted), pending)
        self.assertEqual(+Counter(table), pending)
        self.assertEqual({one["name"] for one in audit()["workloads"] if one["verdict"] == "pending"}, pending.keys())

    def test_a_drained_zone_still_counts_in_a_spread(self):
        plane = self.enterContext(Plane())
        spread = {"maxSkew": 1, "topologyKey": ZONE, "whenUnsatisfiable": "DoNotSchedule",
                  "labelSelector": {"matchLabels": {"app": "web"}}}
        checked(plane.apply(*(node(zone, **{ZONE: zone}) for zone in "abc"),
                            deployment("web", 6, topologySpreadConstraints=[spread])))
        checked(plane.kubectl("rollout", "status", "--timeout=90s", "deployment/web"))
        drain, survival = (json.loads(run(BINARY, "audit", f"--kubeconfig={plane.kubeconfig}", "-o", "json", *flags).stdout)
                           for flags in (("--without-nodes", f"{ZONE}=a"), ("--survive", ZONE)))

        def running():
            settle(plane, 4)
            return sum(pod["spec"].get("nodeName") in ("b", "c") for pod in plane.get("pods")["items"])

        checked(plane.kubectl("drain", "a", "--timeout=60s"))
        self.assertEqual(running(), 4)
        self.assertEqual([one["placed"] for one in drain["workloads"]], [4])
        self.assertIn("while those nodes are drained", str(drain["findings"]))
        self.assertEqual(survival["survival"][0]["workloads"][0]["losses"]["a"],
                         {"left": 4, "untouched": 4, "worseUntilDeleted": True, "state": "drained"})
