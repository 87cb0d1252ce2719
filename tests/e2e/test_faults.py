"""The webhook while its API server and its clients misbehave."""

import contextlib
import http.client
import os
import shutil
import signal
import socket
import time
import unittest
from concurrent.futures import ThreadPoolExecutor

from harness import BINARY, Plane, checked, deployment, node
from relay import Relay
from served import Served, review_of


class Faults(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.plane = plane = cls.enterClassContext(Plane(controllers=False))
        checked(plane.apply(node("a")))
        checked(plane.kubectl("create", "serviceaccount", "reader"))
        checked(plane.apply({"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "ClusterRole", "metadata": {"name": "reader"},
                             "rules": [{"apiGroups": ["*"], "resources": ["*"], "verbs": ["list", "watch"]}]}))

    def setUp(self):
        self.disk = self.id().rsplit(".", 1)[1][:60].strip("_")
        self.token = self.plane.dir / "token"
        self.renew_token()
        self.bind_role()
        self.relay = Relay(self.plane)
        self.kubeconfig = self.relay.write_kubeconfig({"tokenFile": str(self.token)})
        self.server = self.enterContext(Served(BINARY, self.plane, self.kubeconfig, "--stale-after=4"))
        self.expect("denied")

    def renew_token(self):
        self.token.write_text(checked(self.plane.kubectl("create", "token", "reader")))

    def bind_role(self):
        self.plane.kubectl("create", "clusterrolebinding", "reader", "--clusterrole=reader", "--serviceaccount=default:reader")

    def answer(self):
        """To a workload that fits only once `cure` has been called."""
        try:
            response = self.server.review(review_of(deployment("web", nodeSelector={"disk": self.disk})))
        except OSError:
            return "no answer"
        return "denied" if not response["allowed"] else "unchecked" if "not checked" in str(response) else "accepted"

    def cure(self):
        checked(self.plane.kubectl("label", "--overwrite", "node", "a", f"disk={self.disk}"))

    def expect(self, answer):
        self.server.wait_until(lambda: self.answer() == answer, 90)

    def expect_recovery_with_no_denial(self):
        answers = []
        self.server.wait_until(lambda: answers.append(self.answer()) or answers[-1] == "accepted", 90)
        self.assertLessEqual(set(answers), {"unchecked", "accepted"})

    def test_a_stalled_api_server(self):
        errors = self.server.metric("watch_errors_total")
        time.sleep(3)
        self.assertEqual(self.server.metric("watch_errors_total"), errors, "a quiet watch is no fault")
        self.relay.flowing.clear()
        self.cure()
        self.assertEqual(self.answer(), "unchecked")
        self.server.wait_until(lambda: self.server.metric("watch_errors_total") >= 30)
        self.relay.flowing.set()
        self.expect_recovery_with_no_denial()

    def test_a_stall_that_no_watch_has_noticed_yet(self):
        self.server = self.enterContext(Served(BINARY, self.plane, self.kubeconfig, "--stale-after=30"))
        self.expect("denied")
        self.relay.flowing.clear()
        self.cure()
        self.assertEqual(self.answer(), "unchecked")
        self.assertEqual((self.server.metric("watch_errors_total"), self.server.metric("cache_fresh")), (0, 0))
        self.relay.flowing.set()
        self.expect_recovery_with_no_denial()

    def test_a_killed_api_server_that_returns_to_an_older_state(self):
        self.cure()
        etcd, backup = self.plane.dir / "etcd", self.plane.dir / "backup"
        self.plane.restart_api_server(lambda: shutil.copytree(etcd, backup))
        checked(self.plane.kubectl("label", "node", "a", "disk-"))
        self.expect("denied")

        def restore():
            self.expect("unchecked")
            shutil.rmtree(etcd)
            backup.rename(etcd)

        self.plane.restart_api_server(restore)
        self.expect_recovery_with_no_denial()

    def test_a_change_that_waits_for_a_slow_review_is_not_missed(self):
        for name in ("vast-1", "vast-2"):  # With one alone there would be nothing to score.
            vast = node(name)
            vast["status"]["allocatable"]["pods"] = "1M"
            checked(self.plane.apply(vast))
            self.addCleanup(self.plane.kubectl, "delete", "node", name)
        self.server.wait_until(lambda: not self.server.review(review_of(deployment("some", 200))).get("warnings"))
        term = {"labelSelector": {"matchLabels": {"app": "huge"}}, "topologyKey": "kubernetes.io/hostname"}
        wishes = {"preferredDuringSchedulingIgnoredDuringExecution": [{"weight": 1, "podAffinityTerm": term}] * 200}
        huge = review_of(deployment("huge", 900_000, affinity={"podAffinity": wishes}))
        with ThreadPoolExecutor(1) as pool:
            slow = pool.submit(self.server.review, huge)
            # The first change makes the slow review's copy the spare one, which the second then needs.
            for labels in ({"turn": "1"}, {"disk": self.disk}):
                time.sleep(0.05)
                self.plane.call("PATCH", "/api/v1/nodes/a", {"metadata": {"labels": labels}})
            time.sleep(0.2)
            self.assertFalse(slow.done(), "the slow review ended too early to be in the way")
            self.assertNotEqual(self.answer(), "denied")

    def test_a_deploy_that_directly_follows_a_change_to_a_node(self):
        answers = set()
        for turn in range(100):
            self.disk = f"disk-{turn}"
            self.plane.call("PATCH", "/api/v1/nodes/a", {"metadata": {"labels": {"disk": self.disk}}})
            answers.add(self.answer())
        self.assertEqual(answers, {"accepted"})

    def test_a_deploy_that_directly_follows_the_install_of_karpenter(self):
        definitions = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
        anything = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
        self.plane.call("POST", definitions, {"metadata": {"name": "nodepools.karpenter.sh"}, "spec": {
            "group": "karpenter.sh", "scope": "Cluster", "names": {"plural": "nodepools", "kind": "NodePool"},
            "versions": [{"name": "v1", "served": True, "storage": True, "schema": anything}]}})
        self.addCleanup(self.plane.call, "DELETE", f"{definitions}/nodepools.karpenter.sh")
        pool = {"apiVersion": "karpenter.sh/v1", "kind": "NodePool", "metadata": {"name": "new"},
                "spec": {"template": {"metadata": {"labels": {"disk": self.disk}}, "spec": {"requirements": []}}}}
        self.server.wait_until(lambda: self.plane.call("POST", "/apis/karpenter.sh/v1/nodepools", pool)[0] == 201)
        self.assertEqual(self.answer(), "accepted")

    def test_an_expired_token(self):
        self.token.write_text("expired")
        self.expect("unchecked")
        self.cure()
        self.renew_token()
        self.expect_recovery_with_no_denial()

    def test_rbac_withdrawn(self):
        checked(self.plane.kubectl("delete", "clusterrolebinding", "reader"))
        self.expect("unchecked")
        self.cure()
        self.bind_role()
        self.expect_recovery_with_no_denial()

    def test_slow_half_open_and_garbling_clients(self):
        def connect():
            return self.enterContext(socket.create_connection(("127.0.0.1", self.server.port), timeout=20))

        silent, garbling, half_open = connect(), connect(), connect()
        garbling.sendall(os.urandom(2000))
        half_open.shutdown(socket.SHUT_WR)
        slow = self.enterContext(self.server.trust.wrap_socket(connect(), server_hostname="127.0.0.1"))
        slow.sendall(b"POST /validate HTTP/1.1\r\nContent-Length: 1000\r\n\r\n{")
        self.assertEqual(self.answer(), "denied")
        for client in (silent, garbling, half_open, slow):
            with contextlib.suppress(ConnectionError):  # A timeout would show that it was never dropped.
                while client.recv(4096):
                    pass

    def test_too_many_connections_and_too_large_a_request(self):
        with contextlib.ExitStack() as crowd:
            clients = [crowd.enter_context(socket.create_connection(("127.0.0.1", self.server.port), 20)) for _ in range(520)]
            self.assertEqual(clients[-1].recv(1), b"")
        self.server.wait_until(lambda: self.server.metric("refused_connections_total"))
        connection = self.server.connect()
        connection.request("POST", "/validate", headers={"Content-Length": str(9 << 20)})
        self.assertEqual(connection.getresponse().status, 413)
        self.expect("denied")

    def test_sigterm_under_load(self):
        body = review_of(deployment("web"))

        def call_until_refused():
            connection, answers = self.server.connect(), []
            with contextlib.suppress(OSError, http.client.RemoteDisconnected):  # An answer that is cut short is neither.
                while True:
                    answers.append(self.server.review(body, connection)["allowed"])
            return answers

        with ThreadPoolExecutor(8) as pool:
            callers = [pool.submit(call_until_refused) for _ in range(8)]
            self.server.wait_until(lambda: self.server.metric("reviews_total") > 200)
            self.server.process.send_signal(signal.SIGTERM)
            self.assertEqual(self.server.process.wait(20), 0)
        self.assertEqual({answer for caller in callers for answer in caller.result()}, {True})
