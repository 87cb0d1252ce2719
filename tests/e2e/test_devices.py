"""Devices in `schedlint snapshot` and in the webhook, on a real API server."""

import json
import unittest

from harness import BINARY, Plane, checked, deployment, node, run
from served import Served, review_of

DRIVER = "gpu.example.com"


def device_object(kind, name, spec):
    return {"apiVersion": "resource.k8s.io/v1", "kind": kind, "metadata": {"name": name}, "spec": spec}


def claiming(name, replicas):
    return deployment(name, replicas, strategy={"type": "Recreate"},
                      resourceClaims=[{"name": "gpu", "resourceClaimTemplateName": "gpu"}])


class Devices(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.plane = plane = cls.enterClassContext(Plane())
        devices = [{"name": f"gpu-{at}", "attributes": {"worn": {"bool": False}, "numa": {"int": 0}}} for at in range(2)]
        sound = f"!device.attributes['{DRIVER}'].worn && device.attributes['{DRIVER}'].numa == 0"
        config = [{"opaque": {"driver": DRIVER, "parameters": {"token": "hunter2"}}}]
        pool = {"name": "a", "generation": 1, "resourceSliceCount": 1}
        checked(plane.apply(
            node("a"), device_object("ResourceSlice", "a", {"driver": DRIVER, "nodeName": "a", "pool": pool, "devices": devices}),
            device_object("DeviceClass", "gpu", {"selectors": [{"cel": {"expression": sound}}], "config": config}),
            device_object("ResourceClaimTemplate", "gpu", {"spec": {"devices": {
                "requests": [{"name": "gpu", "exactly": {"deviceClassName": "gpu"}}], "config": config}}}),
            claiming("first", 1)))
        checked(plane.kubectl("rollout", "status", "--timeout=60s", "deployment/first"))

    def test_a_snapshot_shows_which_are_taken_and_holds_no_configuration(self):
        taken = run(BINARY, "snapshot", f"--kubeconfig={self.plane.kubeconfig}")
        self.assertNotIn("hunter2", checked(taken))
        self.assertNotIn("forbidden", json.loads(taken.stdout)["schedlint"])
        (self.plane.dir / "cluster.json").write_text(taken.stdout)
        for name, replicas, outcome in (("second", 1, "accept"), ("second", 2, "warn"), ("first", 2, "accept"),
                                        ("first", 3, "reject")):
            (self.plane.dir / "app.json").write_text(json.dumps(claiming(name, replicas)))
            done = run(BINARY, "lint", "-o", "json", "--snapshot", self.plane.dir / "cluster.json", self.plane.dir / "app.json")
            self.assertEqual(json.loads(done.stdout)["workloads"][0]["decision"], outcome, done.stdout)

    def test_the_webhook_warns_of_too_few(self):
        with Served(BINARY, self.plane, self.plane.kubeconfig) as server:
            server.wait_until(lambda: server.metric("cache_fresh"))
            self.assertNotIn("warnings", server.review(review_of(claiming("second", 1))))
            self.assertIn("[insufficient-devices]", str(server.review(review_of(claiming("second", 2)))["warnings"]))
