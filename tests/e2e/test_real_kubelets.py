"""The chart and the image on two real kubelets: an install, an upgrade under traffic, and the loss of a node.

The cluster needs namespaces of its own, so the test runs this file again, as a program, for `Story`.
Each node needs most of a core. Beside a build they can starve until their probes fail, so run this alone.
"""

import http.client
import json
import os
import shutil
import ssl
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from harness import BINARY, CHART, NAMESPACE, ROOT, checked, deployment, run

import real_node  # After harness, which puts its folder on the path.

NOWHERE = json.dumps(deployment("nowhere", nodeSelector={"disk": "none"}))
STARTED = time.monotonic()
PATIENCE = 300
# An emulated node on a busy machine is slow, so a review gets longer than by default. A lost node gets less.
VALUES = ("mode=enforce,image.repository=registry.test/schedlint,image.tag=test,webhook.timeoutSeconds=30,"
          "metrics.enabled=true,networkPolicy.enabled=true,lostNodeTolerationSeconds=1")
CONTROLLER_FLAGS = ("--node-monitor-grace-period=25s", "--node-monitor-period=1s")
# The lease is renewed every 4 s. Measuring disk use would only take time.
KUBELET = {"nodeLeaseDurationSeconds": 16, "localStorageCapacityIsolation": False}


class RealKubelets(unittest.TestCase):
    def test_a_release_denies_through_an_upgrade_and_the_loss_of_a_node(self):
        os.environ["PATH"] += ":/usr/sbin:/sbin"
        missing = real_node.missing() + ([] if shutil.which("helm") else ["helm"])
        if not missing:
            try:
                real_node.fetch_guest(real_node.GUEST_CACHE)
            except RuntimeError as error:
                missing = [f"Debian's packages for the nodes ({error})"]
        if missing:
            (self.fail if os.environ.get("CI") else self.skipTest)(f"real kubelets need {', '.join(missing)}")
        with tempfile.TemporaryDirectory() as folder:
            checked(run(str(ROOT / "scripts/image-root"), f"{folder}/image", BINARY))
            story = subprocess.run([sys.executable, "-B", __file__, f"{folder}/image"], env={**os.environ, "TMPDIR": folder})
        self.assertEqual(story.returncode, 0, "the output above says why")


class Story:
    def __init__(self, cluster):
        self.cluster = cluster
        self.token = json.loads(cluster.kubeconfig.read_text())["users"][0]["user"]["token"]
        self.trust = ssl.create_default_context(cafile=cluster.dir / "tls.crt")

    def seen(self, what):
        print(f"{time.monotonic() - STARTED:4.0f} s: {what}", flush=True)

    def wait_until(self, what, condition):
        self.cluster.wait_until(what, condition, PATIENCE)
        self.seen(what)

    def call(self, method, path, body=None):
        """Starting kubectl this often would take time from the nodes."""
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        with closing(http.client.HTTPSConnection("127.0.0.1", real_node.API_PORT, context=self.trust, timeout=PATIENCE)) as api:
            api.request(method, path, body, headers)
            reply = api.getresponse()
            return reply, reply.read().decode()

    def items(self, group, resource):
        return json.loads(self.call("GET", f"{group}/namespaces/{NAMESPACE}/{resource}")[1])["items"]

    def helm(self, *arguments):
        places = [f"HELM_{name}_HOME={self.cluster.dir}/helm" for name in ("CACHE", "CONFIG", "DATA")]
        command = ["env", *places, "helm", f"--kubeconfig={self.cluster.kubeconfig}", "-n", NAMESPACE, f"--timeout={PATIENCE}s"]
        done = subprocess.run([*command, *arguments], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def serving(self):
        """The node of each pod that the Service sends calls to."""
        return {endpoint["targetRef"]["name"]: endpoint["nodeName"]
                for part in self.items("/apis/discovery.k8s.io/v1", "endpointslices")
                for endpoint in part["endpoints"] or () if endpoint["conditions"]["ready"]}

    def review(self, seconds=60):
        """`denied`, or what happened instead. A call that fails or is not judged lets the Deployment in."""
        reply, text = self.call("POST", f"/apis/apps/v1/namespaces/default/deployments?dryRun=All&timeout={seconds}s", NOWHERE)
        denied = "denied the request: [no-matching-node]" in text
        return "denied" if denied else f"status {reply.status}, warning {reply.getheader('Warning')}"

    def denies_steadily(self, seconds=60):
        return all(self.review(seconds) == "denied" for _ in range(10))

    def install(self):
        self.seen("the nodes are ready")
        checked(self.cluster.kubectl("create", "namespace", NAMESPACE))
        checked(self.cluster.kubectl("label", "namespace", NAMESPACE, "pod-security.kubernetes.io/enforce=restricted"))
        self.helm("install", "schedlint", CHART, f"--set={VALUES}")
        self.wait_until("both replicas serve", lambda: len(self.serving()) == 2)
        assert len(set(self.serving().values())) == 2, self.serving()
        self.wait_until("it denies", self.denies_steadily)

    def check(self):
        assert "Succeeded" in self.helm("test", "schedlint", "--logs")
        metrics = f"/api/v1/namespaces/{NAMESPACE}/services/http:schedlint:metrics/proxy/metrics"
        assert "schedlint_cache_fresh 1" in self.call("GET", metrics)[1]
        self.seen("helm test passes, and the metrics port answers")

    def upgrade(self):
        old, finished = self.serving().keys(), threading.Event()

        def traffic():
            answers = Counter()
            while not finished.wait(0.5):
                answers[self.review()] += 1
            return answers

        def replaced():
            pods = {pod["metadata"]["name"] for pod in self.items("/api/v1", "pods")}
            return len(self.serving().keys() - old) == 2 and not old & pods

        with ThreadPoolExecutor() as pool:
            sender = pool.submit(traffic)
            try:
                self.helm("upgrade", "schedlint", CHART, "--reuse-values", "--set=podLabels.round=second")
                self.wait_until("both replicas are replaced", replaced)
            finally:
                finished.set()
        answers = sender.result()
        assert answers.keys() == {"denied"}, answers
        assert len(set(self.serving().values())) == 2, self.serving()
        self.seen(f"all {answers.total()} calls during the upgrade are denied")

    def lose_a_node(self):
        self.cluster.freeze("one")
        self.wait_until("only the live node is called", lambda: set(self.serving().values()) == {"two"})
        # The API server may still hold idle connections to the frozen replica. Each costs one call.
        self.wait_until("it denies again", lambda: self.denies_steadily(seconds=4))
        self.wait_until("the lost replica is replaced", lambda: list(self.serving().values()) == ["two", "two"])
        assert self.denies_steadily()

    def tell(self):
        try:
            self.install()
            self.check()
            self.upgrade()
            self.lose_a_node()
        except BaseException:
            for command in ("get nodes,pods -o wide", "get events",
                            "logs --request-timeout=10s --prefix --tail=40 -l app.kubernetes.io/instance"):
                print(self.cluster.kubectl("-n", NAMESPACE, *command.split()).stdout)
            failed = [line for line in self.cluster.log("kube-apiserver").splitlines() if "failing open" in line]
            print(*failed[:20], sep="\n")
            raise


def main(image_root):
    real_node.isolate()
    nodes = [real_node.Node(name, kubelet=KUBELET) for name in ("one", "two")]
    image = real_node.schedlint_image(f"registry.test/schedlint:test={image_root}")
    with real_node.RealCluster(real_node.GUEST_CACHE, nodes, [image], CONTROLLER_FLAGS) as cluster:
        Story(cluster).tell()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
