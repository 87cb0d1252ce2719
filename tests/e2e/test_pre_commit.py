"""Debian's pre-commit installs the hooks from a git URL, and git runs them."""

import os
import shutil
from pathlib import Path

from harness import BINARY, ROOT, checked, deployment, node
from workspace import Workspace

PRE_COMMIT = "/usr/bin/pre-commit"
HIGH = {"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", "metadata": {"name": "high"}, "value": 10}


class PreCommit(Workspace):
    def install(self, hook):
        """From a copy of the work tree, so that what is tested need not be committed."""
        source = self.home / "schedlint"
        unneeded = shutil.ignore_patterns(".git", "build*", "recordings", "trials", ".cache", ".mypy_cache")
        shutil.copytree(ROOT, source, ignore=unneeded)
        checked(self.commit(source))
        revision = checked(self.call("git", "rev-parse", "HEAD", folder=source)).strip()
        self.write(".pre-commit-config.yaml", {"repos": [{"repo": source.as_uri(), "rev": revision, "hooks": [{"id": hook}]}]})
        self.write("old/broken.yaml", deployment("old", nodeSelector={"ssd": True}))
        self.write("old/unreadable.yaml", "{kind: Pod, spec: [")
        self.write("platform/classes.yaml", HIGH)
        checked(self.commit())
        checked(self.call(PRE_COMMIT, "install"))

    def expect_blocked(self, rule):
        done = self.commit()
        self.assertEqual(done.returncode, 1)
        self.assertIn(f"error[{rule}]", done.stderr)
        self.assertNotIn("default/old", done.stderr)
        return done.stderr

    def test_the_hook_builds_once_blocks_a_bad_commit_and_passes_its_fix(self):
        self.environment["CMAKE_BUILD_TYPE"] = "None"  # Unoptimised, it builds in half the time.
        self.install("schedlint")
        self.write("apps/web.yaml", deployment("web", nodeSelector={"ssd": True}))
        self.assertIn("Building schedlint", self.expect_blocked("invalid-scheduling-field"))
        self.assertNotIn("Building schedlint", self.expect_blocked("invalid-scheduling-field"))
        self.write("apps/web.yaml", deployment("web", nodeSelector={"ssd": "true"}))
        checked(self.commit())

    def test_a_file_is_judged_with_the_others_by_the_binary_on_path(self):
        self.environment["PATH"] = f"{Path(BINARY).parent}{os.pathsep}{os.environ['PATH']}"
        self.install("schedlint-system")
        (self.folder / "old/unreadable.yaml").unlink()
        self.write("cluster.yaml", node("a"), {**HIGH, "metadata": {"name": "low"}})
        self.write(".schedlint.yaml", {"snapshot": "cluster.yaml"})
        checked(self.commit())
        self.write("apps/web.yaml", deployment("web", priorityClassName="hihg"))
        self.expect_blocked("priority-class-missing")
        self.write("apps/web.yaml", deployment("web", priorityClassName="high"))
        checked(self.commit())

    def test_the_hook_list_is_valid(self):
        checked(self.call(PRE_COMMIT, "validate-manifest", ROOT / ".pre-commit-hooks.yaml"))
