"""A cluster with DaemonSets, old ReplicaSets, volumes and pools, large enough that nodes are sampled."""

import json
import os
import pty
import resource
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import yaml
from harness import BINARY, checked, run

import lived_in_cluster  # isort: skip (harness sets the path)
from dump_server import DumpServer  # isort: skip

HOST = lived_in_cluster.HOST


def deployment(name, pool, replicas=1, cpu=100):
    template = lived_in_cluster.Cluster(10, 1).template(name, cpu, "plain", pool, "", 1)
    return {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": name, "namespace": "team-1"},
            "spec": {"replicas": replicas, "selector": {"matchLabels": {"app": name}}, "template": template}}


class LivedIn(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.dir = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        checked(run(sys.executable, lived_in_cluster.__file__, cls.dir, "200"))
        with DumpServer(cls.dir / "snapshot.json") as api:
            for version in "12":
                text = checked(run(BINARY, "snapshot", "--kubeconfig", api.kubeconfig, "--format-version", version))
                (cls.dir / f"v{version}.json").write_text(text)

    def report(self, *arguments, snapshot="v2.json", stdin=None):
        done = run(BINARY, *arguments, "-o", "json", "--snapshot", self.dir / snapshot, stdin=stdin)
        self.assertEqual(done.stderr, "")
        return json.loads(done.stdout.replace(snapshot, "snapshot"))

    def test_format_2_takes_a_fifth_and_says_the_same(self):
        self.assertLessEqual(5 * (self.dir / "v2.json").stat().st_size, (self.dir / "v1.json").stat().st_size)
        self.assertNotIn("SETTING_", (self.dir / "v2.json").read_text())
        stored = json.loads((self.dir / "v2.json").read_text())
        (self.dir / "sorted.json").write_text(json.dumps(stored, indent=2, sort_keys=True))
        one = self.dir / "one.json"
        one.write_text(json.dumps(deployment("app-1", "general")))
        for arguments in (("audit",), ("lint", self.dir / "updates.yaml"), ("explain", one)):
            expected = self.report(*arguments, snapshot="v1.json")
            self.assertEqual(self.report(*arguments), expected)
            self.assertEqual(self.report(*arguments, snapshot="sorted.json"), expected)

    def test_a_what_if_beside_files_misses_nothing_that_an_audit_finds(self):
        stored = json.loads((self.dir / "v1.json").read_text())
        node = "ip-10-0-3.compute.internal"
        pinned, either = deployment("pinned", "general", replicas=0), deployment("either", "general")
        pinned["spec"]["template"]["spec"]["nodeSelector"] = {HOST: node}
        either["spec"]["template"]["spec"]["affinity"] = {"nodeAffinity": {lived_in_cluster.REQUIRED: {"nodeSelectorTerms": [
            {"matchExpressions": [{"key": HOST, "operator": "In", "values": [name]}]}
            for name in (node, node.replace("3", "4"))]}}}
        (self.dir / "more.json").write_text(json.dumps(stored | {"items": [*stored["items"], pinned, either]}))
        found = set()
        for gone in (f"{HOST}={node}", f"{HOST}=ip-10-0-9.compute.internal", "pool=system"):
            whole, screened = (
                sorted((one["rule"], one["message"]) for one in
                       self.report(*command, "--without-nodes", gone, snapshot="more.json", stdin="")["findings"])
                for command in (("audit",), ("lint", "-")))
            self.assertEqual(screened, whole, gone)
            found |= {message for _, message in whole}
        self.assertTrue(any("team-1/pinned" in message for message in found), found)

    def test_every_one_of_many_typos_gets_its_fix(self):
        text = yaml.safe_dump_all(deployment(f"new-{index}", "genral") for index in range(200))
        errors = [one for one in self.report("lint", "-", stdin=text)["findings"] if one["severity"] == "error"]
        lines = [number for number, line in enumerate(text.splitlines(), 1) if "genral" in line]
        self.assertEqual([one["fix"]["edits"][0]["line"] for one in errors], lines)

    def test_a_baseline_outlives_a_write_that_fails(self):
        folder = self.dir / "full"
        folder.mkdir()
        command = [BINARY, "lint", "--snapshot", self.dir / "v2.json", "--write-baseline", folder / "baseline.json", "-"]
        checked(run(*command, stdin=json.dumps(deployment("first", "none"))))
        before = (folder / "baseline.json").read_text()
        done = subprocess.run(command, input=json.dumps(deployment("second", "none")), capture_output=True, text=True,
                              preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)))
        self.assertEqual(done.returncode, 2)
        self.assertIn("cannot be written", done.stderr)
        self.assertEqual([(one.name, one.read_text()) for one in folder.iterdir()], [("baseline.json", before)])

    def test_slow_work_shows_progress_on_a_terminal(self):
        os.mkfifo(self.dir / "slow.json")
        ours, theirs = pty.openpty()
        with subprocess.Popen([BINARY, "audit", "--snapshot", self.dir / "slow.json"], stdout=subprocess.DEVNULL, stderr=theirs):
            with (self.dir / "slow.json").open("w") as pipe:
                self.assertIn(b"reading the snapshot (", os.read(ours, 1000))
                pipe.write((self.dir / "v2.json").read_text())
