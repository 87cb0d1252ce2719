"""From an empty repository to a report on a pull request, with the recipes that `init` writes."""

import json
import os
from pathlib import Path

import yaml
from gitops import GitOps, helm_release, in_pool, resource
from harness import BINARY, ROOT, Plane, checked, deployment, node, wait_until
from workspace import Workspace

SNAPSHOT = ".schedlint/snapshot.json"


def run_action(test, **inputs):
    """Runs the Action's own step as a runner would, and gives the result and the job's summary."""
    action = yaml.safe_load((ROOT / "action.yml").read_text())
    step, = (one for one in action["runs"]["steps"] if "INPUT_PATHS" in one.get("env", {}))
    values = {name: one["default"] for name, one in action["inputs"].items()} | inputs
    files = {name: str(test.home / name) for name in ("GITHUB_ENV", "GITHUB_PATH", "GITHUB_STEP_SUMMARY")}
    environment = {name: str(values.get(name[6:].lower().replace("_", "-"), "")) for name in step["env"]}
    done = test.call("bash", "-c", step["run"], GITHUB_ACTION_PATH=str(ROOT), RUNNER_TEMP=str(test.home),
                     PATH=f"{Path(BINARY).parent}{os.pathsep}{os.environ['PATH']}", **files, **environment)
    return done, (test.home / "GITHUB_STEP_SUMMARY").read_text()


class OnARealControlPlane(Workspace):
    @classmethod
    def setUpClass(cls):
        cls.plane = cls.enterClassContext(Plane())
        checked(cls.plane.apply(node("a", pool="general"), node("b", pool="general"), deployment("running")))
        wait_until(lambda: cls.plane.get("pods")["items"], "a pod is made")

    def setUp(self):
        super().setUp()
        self.environment["KUBECONFIG"] = str(self.plane.kubeconfig)
        checked(self.call("git", "init", "-q"))

    def test_init_leads_to_a_markdown_report_that_blocks_a_mistake(self):
        checked(self.call(BINARY, "init", "--github", "--pre-commit", "--action", "acme/schedlint@v1"))
        checked(self.call("actionlint", *self.folder.glob(".github/workflows/*")))
        web = deployment("web", replicas=2)
        container = web["spec"]["template"]["spec"]["containers"][0]
        container["resources"] = {"requests": {"cpu": "150m"}}
        self.write("deploy/web.yaml", web)
        checked(self.commit())
        step = yaml.safe_load((self.folder / ".github/workflows/schedlint.yml").read_text())["jobs"]["lint"]["steps"][-1]
        self.assertEqual(step["uses"], "acme/schedlint@v1")
        done, summary = run_action(self, **step["with"] | {"base": "HEAD"})
        self.assertEqual(done.returncode, 0, done.stdout)

        container["resources"]["requests"]["cpu"] = "150"
        self.write("deploy/web.yaml", web)
        done, summary = run_action(self, **step["with"] | {"base": "HEAD"})
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn("::error file=deploy/web.yaml,", done.stdout)
        for part in ("schedlint: Rejected", "`larger-than-any-node`", "> **Deployment `default/web` now requests 150 CPU"):
            self.assertIn(part, summary)

    def test_init_overwrites_nothing(self):
        names = (".schedlint.yaml", SNAPSHOT, ".pre-commit-config.yaml", ".gitlab-ci.yml", ".github/workflows/schedlint.yml")
        for name in names:
            self.write(name, "# mine\n")
        checked(self.call(BINARY, "init", "--github", "--pre-commit", "--gitlab"))
        self.assertEqual({(self.folder / name).read_text() for name in names}, {"# mine\n"})
        self.assertTrue((self.folder / ".schedlint/gitlab-ci.yml").exists())

    def test_of_several_clusters_only_the_one_that_is_named_gets_the_snapshot(self):
        for cluster in ("prod", "staging"):
            self.write(f"clusters/{cluster}/kustomization.yaml", {"resources": ["web.yaml"]})
            self.write(f"clusters/{cluster}/web.yaml", deployment("web"))
        checked(self.call(BINARY, "init"))
        self.assertEqual({one["verdict"] for one in self.lint()["workloads"]}, {"unknown"})
        checked(self.call(BINARY, "init", "--target", "prod"))
        line = '  - {name: "clusters/prod"'
        self.write(".schedlint.yaml", (self.folder / ".schedlint.yaml").read_text().replace("#" + line, line))
        self.assertEqual({one["target"]: one["verdict"] for one in self.lint()["workloads"]},
                         {"clusters/prod": "fits", "clusters/staging": "unknown"})

    def test_the_refresh_account_can_take_a_whole_snapshot_and_read_no_secret(self):
        checked(self.plane.kubectl("apply", "-f", str(ROOT / "examples/ci/snapshot-rbac.yaml")))
        config = yaml.safe_load(self.plane.kubeconfig.read_text())
        config["users"][0]["user"] = {"token": checked(self.plane.kubectl("create", "token", "schedlint-snapshot")).strip()}
        limited = self.plane.dir / "limited"
        limited.write_text(yaml.safe_dump(config))
        self.environment["KUBECONFIG"] = str(limited)
        wait_until(lambda: "forbidden" not in self.call(BINARY, "snapshot").stderr, "the role holds", 10)
        its_kinds, all_kinds = (json.loads(checked(self.call(BINARY, "snapshot", *more)))["schedlint"]["kinds"]
                                for more in ([], [f"--kubeconfig={self.plane.kubeconfig}"]))
        self.assertEqual(its_kinds, all_kinds)
        self.assertIn("Forbidden", self.call("kubectl", "get", "secrets").stderr)


class WithoutACluster(Workspace):
    def test_init_and_lint_say_how_to_get_a_snapshot(self):
        self.write("web.yaml", deployment("web"))
        said = checked(self.call(BINARY, "init", KUBECONFIG=str(self.home / "none")))
        self.assertIn("took no snapshot", said)
        self.assertIn("`schedlint init` takes one", checked(self.call(BINARY, "lint")))


class PullRequests(GitOps):
    def setUp(self):
        super().setUp()
        self.bootstrap()
        self.write("apps/web.yaml", helm_release("web", values=in_pool("general")))
        self.write("apps/queue.yaml", deployment("queue", schedulerName="volcano"))
        self.write("apps/broken.yaml", helm_release("broken", chart={"spec": {"chart": "gone", "sourceRef": {"name": "none"}}}))
        checked(self.commit())

    def status(self, *more):
        return self.schedlint("lint", "--fail-on", "error,unchecked", *more).returncode

    def test_only_a_changed_release_that_went_unjudged_fails_the_action(self):
        self.write("apps/web.yaml", helm_release("web", values={"replicas": 2}))
        self.assertEqual(run_action(self, base="HEAD")[0].returncode, 0)
        for name in ("broken", "queue"):
            with self.subTest(name):
                file = f"apps/{name}.yaml"
                self.write(file, self.read(file).replace("\nmetadata:\n", "\nmetadata:\n  labels: {new: one}\n"))
                done, summary = run_action(self, base="HEAD")
                self.assertEqual(done.returncode, 1)
                self.assertIn("Rejected, since not all was checked", summary)
                checked(self.commit())

    def test_a_gap_that_a_change_only_comes_near_is_old(self):
        files = ["web.yaml", "queue.yaml", "broken.yaml", "thing.yaml"]
        self.write("apps/thing.yaml", resource("example.com/v1", "Thing", "one", "default", spec={"image": "a", "replicas": 1}))
        self.write("apps/kustomization.yaml", {"resources": files})
        checked(self.commit())
        self.write("apps/more.yaml", deployment("more"))
        self.write("apps/kustomization.yaml", {"resources": [*files, "more.yaml"]})
        self.assertEqual(self.status("--base", "HEAD"), 0)
        self.write("apps/thing.yaml", self.read("apps/thing.yaml").replace("replicas: 1", "replicas: 2"))
        self.assertEqual(self.status("--base", "HEAD"), 1)

    def test_a_release_that_loses_its_files_is_a_new_gap(self):
        for folder in ("chart", "apps"):
            checked(self.call("git", "rm", "-rq", folder))
            self.assertEqual(self.status("--base", "HEAD"), 1, folder)
            checked(self.call("git", "reset", "--hard"))

    def test_a_buffer_that_was_never_saved_is_judged_alone(self):
        buffer = yaml.safe_dump(deployment("new", nodeSelector={"pool": "none"}))
        self.assertEqual(self.errors("--in-context", "--stdin-filename", "new.yaml", stdin=buffer),
                         [("no-matching-node", "new.yaml")])

    def test_a_baseline_holds_known_gaps_and_no_new_one(self):
        self.assertEqual(self.status(), 1)
        checked(self.schedlint("lint", "--write-baseline", "known.json"))
        self.assertEqual(self.status("--baseline", "known.json"), 1)
        self.assertEqual(self.status("--write-baseline", "known.json"), 0)
        checked(self.schedlint("lint", "--write-baseline", "known.json"))
        self.assertEqual(self.status("--baseline", "known.json"), 0)
        self.assertIn("not checked, as before: ", self.schedlint("lint", "--baseline", "known.json").stdout)
        self.write("apps/other.yaml", deployment("other", schedulerName="volcano"))
        self.assertEqual(self.status("--baseline", "known.json"), 1)

    def test_a_new_snapshot_shows_what_it_breaks(self):
        self.write("cluster.yaml", node("a", pool="general-v2"))
        self.assertIn("no-matching-node", [one["rule"] for one in self.lint("--base", "HEAD")["findings"]])
        checked(self.commit())
        self.assertEqual(self.lint("--base", "HEAD")["findings"], [])

    def test_a_buffer_stands_for_its_file(self):
        buffer = yaml.safe_dump(helm_release("web", values=in_pool("none")))
        said = self.schedlint("lint", "--in-context", "--stdin-filename", "apps/web.yaml", "-o", "concise", stdin=buffer).stdout
        line = buffer.splitlines().index("      pool: none") + 1
        self.assertRegex(said, rf"^apps/web.yaml:{line}:\d+: \w+\[no-matching-node\]")
