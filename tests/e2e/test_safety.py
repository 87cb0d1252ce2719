"""Rendering damages no file, leaves nothing behind and leaks no secret, whatever the tools do."""

import os
import shutil
import signal
import subprocess
from pathlib import Path

from gitops import GitOps, helm_release, in_pool
from harness import BINARY, checked, deployment, wait_until

SECRET = "hunter2-is-private"


class Safety(GitOps):
    def wrap_helm(self, before):
        """Puts a launcher on PATH that first runs a line of shell."""
        launcher = self.home / "bin/helm"
        launcher.parent.mkdir(exist_ok=True)
        launcher.write_text(f'#!/bin/sh\ncd {self.home}\n{before}\nexec {shutil.which("helm")} "$@"\n')
        launcher.chmod(0o755)
        self.environment["PATH"] = f"{launcher.parent}{os.pathsep}{os.environ['PATH']}"

    def deploy(self, pool="General"):
        self.write("release.yaml", helm_release("web", values={**in_pool(pool), "password": SECRET}))

    def cached(self):
        return list((self.home / "SCHEDLINT_CACHE_DIR/renders").iterdir())

    def test_a_file_that_is_saved_during_a_fix_is_left_alone(self):
        self.deploy()
        self.write("plain.yaml", deployment("plain", **in_pool("General")))
        saved = {name: "# Saved meanwhile.\n" + self.read(name) for name in ("release.yaml", "plain.yaml")}
        for name, text in saved.items():
            (self.home / name).write_text(text)
        self.wrap_helm('[ "$1" = template ] && cp *.yaml repository')
        done = self.schedlint("lint", "--fix")
        self.assertEqual(done.returncode, 2)
        self.assertIn("changed meanwhile", done.stderr)
        self.assertEqual(self.read("release.yaml"), saved["release.yaml"])
        self.assertEqual(self.read("plain.yaml").replace("general", "General"), saved["plain.yaml"])

    def test_an_interrupt_leaves_no_copy_and_no_process(self):
        self.deploy()
        self.wrap_helm('[ "$1" = template ] && { sleep 100 & echo $! > next; mv next grandchild; wait; }')
        scratch = self.home / "scratch"
        scratch.mkdir()
        for ending in (signal.SIGTERM, signal.SIGHUP):
            run = subprocess.Popen([BINARY, "lint"], cwd=self.folder, env={**self.environment, "TMPDIR": str(scratch)})
            wait_until((self.home / "grandchild").exists, "helm runs")
            status = Path(f"/proc/{int((self.home / 'grandchild').read_text())}/status")
            (self.home / "grandchild").unlink()
            self.assertNotEqual(list(scratch.iterdir()), [])
            run.send_signal(ending)
            self.assertEqual(run.wait(), -ending)
            self.assertEqual(list(scratch.iterdir()), [])
            wait_until(lambda: "sleeping" not in self.call("cat", status).stdout, "helm's child has ended", 10)

    def test_the_cache_holds_no_secret_and_a_damaged_entry_is_not_used(self):
        self.deploy()
        self.assertEqual(self.schedlint("lint").returncode, 1)
        self.assertNotEqual(self.cached(), [])
        for entry in self.cached():
            self.assertNotIn(SECRET.encode(), entry.read_bytes())
            entry.write_bytes(entry.read_bytes()[:-40])
        self.assertEqual(self.schedlint("lint").returncode, 1)

    def test_the_cache_keeps_no_failure_and_follows_a_shims_version(self):
        self.deploy("general")
        self.wrap_helm('[ "$1" = version ] && exec cat version\necho >> runs\n'
                       '[ -e broken ] && { echo "Error: later" >&2; exit 1; }')
        (self.home / "version").write_text("1")
        (self.home / "broken").touch()
        self.assertIn("later", self.gaps())
        (self.home / "broken").unlink()
        self.assertEqual(self.verdicts(), {"web": "fits"})
        self.assertEqual(self.verdicts(), {"web": "fits"})
        self.assertEqual(len((self.home / "runs").read_text()), 2)
        (self.home / "version").write_text("2")
        self.assertEqual(self.verdicts(), {"web": "fits"})
        self.assertEqual(len((self.home / "runs").read_text()), 3)

    def test_a_baseline_keeps_the_entries_of_a_release_that_did_not_render(self):
        self.deploy()
        checked(self.schedlint("lint", "--write-baseline", "baseline.json"))
        whole = self.read("baseline.json")
        self.assertIn("no-matching-node", whole)
        self.write("chart/templates/broken.yaml", '{{ fail "no" }}')
        self.assertIn("kept 1 finding", checked(self.schedlint("lint", "--write-baseline", "baseline.json")))
        self.assertEqual(self.read("baseline.json"), whole)
        (self.folder / "chart/templates/broken.yaml").unlink()
        self.deploy("general")
        checked(self.schedlint("lint", "--write-baseline", "baseline.json"))
        self.assertNotIn("no-matching-node", self.read("baseline.json"))

    def test_a_chart_at_the_root_is_not_trusted_with_its_schema(self):
        self.write_chart(".")
        self.write("values.schema.json", '{"required": ["absent"]}')
        checked(self.commit())
        self.assertEqual(self.verdicts("."), {"web": "fits"})

    def test_values_come_from_a_pipe_and_stay_out_of_the_report(self):
        values = f"{{password: {SECRET}, nodeSelector: {{pool: General}}}}"
        for command in ('"$0" lint chart --fix --values -', '"$0" lint chart --fix --values <(cat)'):
            done = self.call("bash", "-c", command, BINARY, stdin=values)
            self.assertEqual((done.returncode, done.stderr), (1, ""))
            self.assertIn("the values came from a pipe", " ".join(done.stdout.split()))
            self.assertNotIn(SECRET, done.stdout)

    def test_a_tools_message_is_quoted_without_the_values(self):
        self.deploy()
        self.write("chart/templates/broken.yaml", '{{ fail (print "too weak: " .Values.password) }}')
        self.assertIn("too weak: ...", self.gaps())
