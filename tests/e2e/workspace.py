"""A scratch folder in which a test plays a user."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import yaml
from harness import BINARY, checked


class Workspace(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.home = Path(scratch.name)
        self.folder = self.home / "repository"
        self.folder.mkdir()
        who = {f"GIT_{role}_{part}": "test@example.com" for role in ("AUTHOR", "COMMITTER") for part in ("NAME", "EMAIL")}
        homes = {name: str(self.home / name) for name in ("PRE_COMMIT_HOME", "HELM_CACHE_HOME", "HELM_CONFIG_HOME",
                                                          "SCHEDLINT_CACHE_DIR")}
        self.environment = {**os.environ, **who, **homes, "GIT_CONFIG_GLOBAL": os.devnull}

    def write(self, name, *documents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("---\n".join(one if isinstance(one, str) else yaml.safe_dump(one) for one in documents))

    def call(self, *command, stdin=None, folder=None, **environment):
        return subprocess.run(command, cwd=folder or self.folder, input=stdin, capture_output=True, text=True,
                              env={**self.environment, **environment}, timeout=1200)

    def commit(self, folder=None):
        checked(self.call("git", "init", "-q", folder=folder))
        checked(self.call("git", "add", "-A", folder=folder))
        return self.call("git", "commit", "-q", "-m", "Change", folder=folder)

    def lint(self, *arguments, **more):
        return json.loads(self.call(BINARY, "lint", "-o", "json", *arguments, **more).stdout)

    def errors(self, *arguments, **more):
        report = self.lint(*arguments, **more)
        self.assertEqual(report["errors"], [])
        return [(one["rule"], one["file"]) for one in report["findings"] if one["severity"] == "error"]
