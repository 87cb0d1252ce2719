"""The life of a release, from `helm install` to `helm uninstall`. The tests run in order."""

import base64
import json
import re
import signal
import tempfile
import threading
import unittest

from harness import BINARY, CHART, NAMESPACE, Plane, Replica, checked, deployment, node, run, wait_until

DRY = ("--dry-run=server",)
NOWHERE = deployment("nowhere", nodeSelector={"disk": "none"})


class Release(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.plane = plane = cls.enterClassContext(Plane())
        checked(plane.apply(*(node(name, **{"topology.kubernetes.io/zone": name}) for name in "abc")))
        checked(plane.helm("install", "schedlint", CHART, "--create-namespace"))
        service = plane.get("-n", NAMESPACE, "service", "schedlint")["spec"]
        port = service["ports"][0]["port"]
        cls.replicas = []
        for name, host in (("first", service["clusterIP"]), ("second", "127.0.0.1")):
            cls.replicas.append(Replica(plane, name, (host, port if name == "first" else plane.spare_port())))
            cls.addClassCleanup(cls.replicas[-1].stop)
        cls.server = cls.replicas[0]
        for replica in cls.replicas:
            wait_until(lambda: replica.fetch("/readyz"), "the replica is ready")
        wait_until(lambda: "no-matching-node" in plane.apply(NOWHERE, flags=DRY).stderr, "it is called")

    def denied(self, done, rule):
        self.assertNotEqual(done.returncode, 0)
        self.assertIn(f"denied the request: [{rule}]", done.stderr)

    def rolled_out(self, name):
        checked(self.plane.kubectl("rollout", "status", "--timeout=60s", f"deployment/{name}"))

    def test_01_accepts_in_silence(self):
        done = self.plane.apply(deployment("plain"))
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.rolled_out("plain")
        self.assertNotIn('result="exempt"', self.server.fetch("/metrics"), "controllers reached the webhook")

    def define_kind(self, group, kind):
        version = {"name": "v1alpha1", "served": True, "storage": True,
                   "schema": {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}}
        checked(self.plane.apply({
            "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
            "metadata": {"name": f"{kind.lower()}s.{group}"},
            "spec": {"group": group, "scope": "Namespaced", "versions": [version],
                     "names": {"kind": kind, "plural": f"{kind.lower()}s"}},
        }))

    def test_02_judges_an_operators_kind_whose_crd_comes_later(self):
        self.define_kind("postgresql.cnpg.io", "Cluster")
        cluster = {"apiVersion": "postgresql.cnpg.io/v1alpha1", "kind": "Cluster", "metadata": {"name": "db"},
                   "spec": {"affinity": {"nodeSelector": {"disk": "none"}}}}
        wait_until(lambda: "[no-matching-node] Cluster" in self.plane.apply(cluster, flags=DRY).stderr, "it is judged")

    def test_02_judges_an_argo_rollout(self):
        self.define_kind("argoproj.io", "Rollout")
        rollout = {**NOWHERE, "apiVersion": "argoproj.io/v1alpha1", "kind": "Rollout"}
        wait_until(lambda: "[no-matching-node] Rollout" in self.plane.apply(rollout, flags=DRY).stderr, "it is judged")

    def test_02_only_warns_by_default(self):
        done = self.plane.apply(NOWHERE, flags=DRY)
        self.assertEqual(done.returncode, 0)
        self.assertIn("Warning: schedlint: [no-matching-node] Deployment `default/nowhere` gets no node", done.stderr)

    def test_03_denies_where_the_namespace_enforces(self):
        checked(self.plane.kubectl("label", "namespace", "default", "schedlint/mode=enforce"))
        wait_until(lambda: self.plane.apply(NOWHERE, flags=DRY).returncode, "a dry run is denied")
        done = self.plane.apply(NOWHERE)
        self.denied(done, "no-matching-node")
        self.assertIn("field: spec.template.spec.nodeSelector.disk", done.stderr)
        self.assertIn("fix: ", done.stderr)
        lines = [json.loads(line) for line in self.server.log.read_text().splitlines()]
        self.assertIn(("denied", "Deployment/default/nowhere"), [(x.get("result"), x.get("object")) for x in lines])
        self.assertNotIn("hunter2", self.server.log.read_text())

    def test_04_a_label_turns_a_denial_into_an_accept(self):
        fast = deployment("fast", nodeSelector={"disk": "ssd"})
        self.denied(self.plane.apply(fast), "no-matching-node")
        checked(self.plane.kubectl("label", "node", "a", "disk=ssd"))
        wait_until(lambda: self.plane.apply(fast).returncode == 0, "it is accepted")
        self.rolled_out("fast")

    def test_05_denies_scaling_past_the_nodes(self):
        self.assertIn("[next-rollout-deadlock]", self.plane.apply(deployment("web", 3, apart=True)).stderr)
        self.rolled_out("web")
        scale = ("scale", "deployment/web", "--replicas=4")
        wait_until(lambda: self.plane.kubectl(*scale, *DRY).returncode, "the rollout's end has reached it")
        self.denied(self.plane.kubectl(*scale), "replicas-exceed-domains")
        checked(self.plane.kubectl("scale", "deployment/web", "--replicas=2", *DRY))

    def test_06_a_deadlock_is_denied_and_can_be_repaired(self):
        update = deployment("web", 3, "app:2", apart=True)
        self.denied(self.plane.apply(update), "rollout-deadlock")
        label = ("label", "--overwrite", "namespace", "default")
        checked(self.plane.kubectl(*label, "schedlint/mode=audit"))
        done = wait_until(lambda: (d := self.plane.apply(update)).returncode == 0 and d, "audit lets it in")
        self.assertEqual(done.stderr, "")
        checked(self.plane.kubectl(*label, "schedlint/mode=enforce"))
        wait_until(lambda: self.plane.apply(NOWHERE, flags=DRY).returncode, "it enforces again")
        wait_until(lambda: self.plane.get("pods", "--field-selector=status.phase=Pending")["items"], "it stalls")
        checked(self.plane.kubectl("rollout", "undo", "deployment/web", *DRY))
        cure = {"rollingUpdate": {"maxUnavailable": 1}}
        checked(self.plane.apply(deployment("web", 3, "app:2", apart=True, strategy=cure)))
        self.rolled_out("web")

    def test_07_a_healthy_set_is_not_denied_by_its_order(self):
        late = {"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", "metadata": {"name": "late"}}
        done = self.plane.apply(deployment("early", priorityClassName="late"), {**late, "value": 1})
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("[priority-class-missing]", done.stderr)

    def lint_outcome(self, manifest, *cluster):
        report = json.loads(run(BINARY, "lint", "-o", "json", *cluster, "-", stdin=json.dumps(manifest)).stdout)
        return report["workloads"][0]["decision"], {x["rule"] for x in report["findings"] if x["severity"] != "note"}

    def webhook_outcome(self, manifest):
        done = self.plane.apply(manifest, flags=DRY)
        rules = set(re.findall(r"\[([a-z]+(?:-[a-z]+)+)\]", done.stderr))
        return "reject" if done.returncode else "warn" if rules else "accept", rules

    def test_07_a_snapshot_the_live_cluster_and_the_webhook_decide_alike(self):
        kubeconfig = f"--kubeconfig={self.plane.kubeconfig}"
        snapshot = self.enterContext(tempfile.NamedTemporaryFile("w", suffix=".json"))
        snapshot.write(checked(run(BINARY, "snapshot", kubeconfig)))
        snapshot.flush()
        huge = {"name": "app", "image": "app:1", "resources": {"requests": {"cpu": "5"}}}
        spread = {"maxSkew": 1, "topologyKey": "rack", "whenUnsatisfiable": "DoNotSchedule", "labelSelector": {}}
        for decision, manifest in (
            ("accept", deployment("new", 2)),
            ("accept", deployment("plain", image="app:2")),
            ("warn", deployment("new", tolerations=[{"operator": "Exists"}])),
            ("warn", deployment("new", 3, apart=True)),
            ("reject", NOWHERE),
            ("reject", deployment("new", containers=[huge])),
            ("reject", deployment("new", topologySpreadConstraints=[spread])),
            ("reject", deployment("plain", nodeSelector={"disk": "none"})),
            ("reject", deployment("plain", 4, apart=True)),
        ):
            with self.subTest(manifest=manifest):
                expected = self.lint_outcome(manifest, "--snapshot", snapshot.name)
                self.assertEqual(expected[0], decision)
                self.assertEqual(self.lint_outcome(manifest, "--live", kubeconfig), expected)
                self.assertEqual(self.webhook_outcome(manifest), expected)

    def test_08_a_node_that_has_just_gone_is_no_proof(self):
        checked(self.plane.apply(node("d", disk="nvme")))
        picky = deployment("picky", nodeSelector={"disk": "nvme"})
        wait_until(lambda: self.plane.apply(picky, flags=DRY).stderr == "", "the node is seen")
        checked(self.plane.kubectl("delete", "node", "d"))
        done = wait_until(lambda: (d := self.plane.apply(picky, flags=DRY)).stderr and d, "it is missed")
        self.assertEqual(done.returncode, 0)
        self.assertIn("nodes that left lately may return", done.stderr)

    def test_08_so_a_replica_that_starts_later_knows_of_that_node(self):
        log = ("-n", NAMESPACE, "configmap", "schedlint-departed")
        wait_until(lambda: "nvme" in str(self.plane.get(*log).get("data")), "it is logged")
        self.server.stop()
        type(self).server = self.replicas[0] = Replica(self.plane, "restarted", self.server.address)
        self.addClassCleanup(self.server.stop)
        wait_until(lambda: self.server.fetch("/readyz"), "the replica is ready")
        picky = deployment("picky", nodeSelector={"disk": "nvme"})
        done = wait_until(lambda: (d := self.plane.apply(picky, flags=DRY)).stderr and d, "it is called")
        self.assertEqual(done.returncode, 0)
        self.assertIn("nodes that left lately may return", done.stderr)

    def test_09_recovers_when_the_api_server_restarts(self):
        self.plane.restart_api_server()
        checked(self.plane.kubectl("label", "node", "b", "disk=tape"))
        wait_until(lambda: "denied the request" in self.plane.apply(NOWHERE, flags=DRY).stderr, "it denies again")
        tape = deployment("tape", nodeSelector={"disk": "tape"})
        wait_until(lambda: self.plane.apply(tape, flags=DRY).stderr == "", "it sees the new label")

    def test_10_rotates_its_certificate_with_no_failed_call(self):
        before = self.server.certificate()
        self.assertEqual(before, self.replicas[1].certificate())
        answers, finished = [], threading.Event()

        def load():  # A failed call would be ignored, and so would show as an accept.
            while not finished.wait(0.02) and len(answers) < 20000:
                answers.append(self.plane.call("POST", "/apis/apps/v1/namespaces/default/deployments?dryRun=All", NOWHERE)[0])

        threads = [threading.Thread(target=load) for _ in range(3)]
        for thread in threads:
            thread.start()
        try:
            checked(self.plane.kubectl("-n", NAMESPACE, "annotate", "secret", "schedlint-tls", "schedlint/rotate=now"))
            wait_until(lambda: before not in [r.certificate() for r in self.replicas], "both serve a new one")
            # A changed bundle makes the API server connect anew, and so check the new certificate.
            hook = self.plane.get("validatingwebhookconfiguration", "schedlint")
            bundle = hook["webhooks"][0]["clientConfig"]
            bundle["caBundle"] = base64.b64encode(base64.b64decode(bundle["caBundle"]) + b"\n").decode()
            checked(self.plane.kubectl("replace", "--field-manager=schedlint", "-f", "-", stdin=json.dumps(hook)))
            sent = len(answers)
            wait_until(lambda: len(answers) > sent + 100, "more calls are made")
        finally:
            finished.set()
            for thread in threads:
                thread.join()
        self.assertEqual(set(answers), {403})
        self.assertEqual(self.server.certificate(), self.replicas[1].certificate())

    def test_11_an_upgrade_keeps_the_certificate_and_reloads_the_policy(self):
        before = self.server.certificate()
        values = ("--set", "policy.webhook.breakGlassUsers={admin}")
        checked(self.plane.helm("upgrade", "schedlint", CHART, *values))
        self.denied(self.plane.apply(NOWHERE, flags=DRY), "no-matching-node")
        self.server.mount_volumes()
        wait_until(lambda: "break the glass" in self.plane.apply(NOWHERE, flags=DRY).stderr, "the policy is in force")
        self.assertEqual(self.server.certificate(), before)
        (self.server.root / "etc/schedlint/policy/schedlint.yaml").write_text("webhook: [")
        wait_until(lambda: 'reload_errors_total{what="settings"}' in self.server.fetch("/metrics"), "it is refused")
        self.assertIn("break the glass", self.plane.apply(NOWHERE, flags=DRY).stderr)

    def test_12_its_role_reads_no_other_secret(self):
        who = f"--as=system:serviceaccount:{NAMESPACE}:schedlint"
        answers = [
            self.plane.kubectl("auth", "can-i", who, "-n", NAMESPACE, verb, what).stdout.strip()
            for verb, what in (("get", "secret/schedlint-tls"), ("get", "secret/other"), ("list", "secrets"))
        ]
        self.assertEqual(answers, ["yes", "no", "no"])

    def test_13_the_chart_passes_its_own_lint_on_the_live_cluster(self):
        chart = checked(self.plane.helm("template", "--skip-tests", "another", CHART))
        report = checked(run(BINARY, "lint", f"--kubeconfig={self.plane.kubeconfig}", "-", stdin=chart))
        self.assertIn("1 fits; no findings", report)

    def test_14_drains_and_uninstalls(self):
        self.server.process.send_signal(signal.SIGTERM)
        wait_until(lambda: not self.server.fetch("/readyz"), "it is no longer ready")
        self.assertIn("break the glass", self.plane.apply(NOWHERE, flags=DRY).stderr)
        self.assertEqual(self.server.process.wait(30), 0)
        checked(self.plane.helm("uninstall", "schedlint"))
        self.assertEqual(self.plane.get("validatingwebhookconfigurations")["items"], [])
        self.assertEqual(self.plane.get("-n", NAMESPACE, "secrets")["items"], [])
