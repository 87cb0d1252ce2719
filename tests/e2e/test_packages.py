"""What is shipped: packages, completions, the schema, the Action and the release workflow."""

import json
import os
import sys
from pathlib import Path

import jsonschema
import yaml
from harness import BINARY, ROOT, checked
from test_adoption import run_action
from workspace import Workspace

sys.path.insert(0, str(ROOT / "packaging"))
import schema  # noqa: E402

BUILD = Path(BINARY).parent


class Packages(Workspace):
    def pack(self, generator, pattern):
        checked(self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", generator))
        return next(self.folder.glob(pattern))

    def expect_it_works(self, prefix):
        self.assertIn("static-pie linked", checked(self.call("file", prefix / "bin/schedlint")))
        path = f"{prefix}/bin{os.pathsep}{os.environ['PATH']}"
        for command in ([prefix / "bin/schedlint"], ["kubectl", "schedlint"]):
            for folder, status in (("broken", 1), ("fixed", 0)):
                done = self.call(*command, "lint", "--snapshot", "cluster.yaml", folder,
                                 folder=prefix / "share/schedlint/examples", PATH=path)
                self.assertEqual(done.returncode, status, done.stderr)
                self.assertIn("workloads on 6 nodes", done.stdout)

    def test_cmake_installs_it(self):
        checked(self.call("cmake", "--install", BUILD, "--prefix", self.folder))
        self.expect_it_works(self.folder)

    def test_the_tarball_works_anywhere(self):
        tarball = self.pack("TGZ", "*.tar.gz")
        self.assertNotIn(" -> ", checked(self.call("tar", "-xvvzf", tarball)), "krew refuses links")
        self.expect_it_works(self.folder / tarball.name.removesuffix(".tar.gz"))

    def test_the_deb_needs_no_other_package(self):
        deb = self.pack("DEB", "*.deb")
        self.assertEqual(checked(self.call("dpkg-deb", "--field", deb, "Depends")).strip(), "")
        checked(self.call("dpkg-deb", "--extract", deb, "root"))
        self.expect_it_works(self.folder / "root/usr")


class ReleaseFiles(Workspace):
    def test_krew_and_homebrew_get_each_tarball_with_its_checksum(self):
        for platform in ("linux-x86_64", "linux-aarch64", "darwin-arm64"):
            self.write(f"schedlint-0.1.0-{platform}.tar.gz", platform)
        script = ROOT / "packaging/release_files.py"
        self.assertIn("no tarball of v0.2.0", self.call(script, ".", "https://example.com/schedlint", "v0.2.0").stderr)
        checked(self.call(script, ".", "https://example.com/schedlint", "v0.1.0"))
        checked(self.call("sha256sum", "--check", "SHA256SUMS"))
        platforms = yaml.safe_load((self.folder / "schedlint.yaml").read_text())["spec"]["platforms"]
        self.assertEqual([tuple(one["selector"]["matchLabels"].values()) for one in platforms],
                         [("darwin", "arm64"), ("linux", "arm64"), ("linux", "amd64")])
        for one in platforms:
            self.assertIn(f"{one['sha256']}  {one['uri'].split('/')[-1]}", (self.folder / "SHA256SUMS").read_text())
            self.assertIn(f'url "{one["uri"]}"\n      sha256 "{one["sha256"]}"', (self.folder / "schedlint.rb").read_text())


class Completions(Workspace):
    def script(self, shell):
        self.write(shell, checked(self.call(BINARY, "completion", shell)))
        return f"./{shell}"

    def test_bash_and_fish_complete_commands_options_and_values(self):
        for line, word in (("li", "lint"), ("lint --sna", "--snapshot"), ("lint --output sa", "sarif"),
                           ("rules missing-t", "missing-toleration")):
            bash = (f"source {self.script('bash')}; COMP_WORDS=(schedlint {line}); COMP_CWORD={len(line.split())}; "
                    '_schedlint; echo "${COMPREPLY[*]}"')
            self.assertEqual(checked(self.call("bash", "-c", bash)).split(), [word])
            fish = f"source {self.script('fish')}; complete -C 'schedlint {line}'"
            self.assertEqual(checked(self.call("fish", "--no-config", "-c", fish, HOME=str(self.home))).split()[0], word)

    def test_zsh_is_given_the_commands_options(self):
        shown = f"_arguments() {{ print -l -- $@ }}; words=(schedlint lint --); CURRENT=3; source {self.script('zsh')}"
        self.assertIn("]:value:(error warning unchecked)", checked(self.call("zsh", "-f", "-c", shown)))


class Schema(Workspace):
    def test_the_files_are_current(self):
        for path, text in schema.files(BINARY).items():
            self.assertEqual(path.read_text(), text, "run packaging/schema.py build/schedlint")

    def test_the_schema_and_the_reader_agree_on_every_key(self):
        validator = jsonschema.Draft7Validator(json.loads((ROOT / "schedlint.schema.json").read_text()))
        sample = {}
        for path in sorted((ROOT / "tests/formats").glob("config-v1*.yaml")):
            sample = json.loads(json.dumps(yaml.safe_load(path.read_text()), default=str)) | sample
        self.assertEqual(sample.keys(), validator.schema["properties"].keys())

        def expect(valid):
            self.write("settings.json", json.dumps(sample))
            report = self.lint("--config", "settings.json", os.devnull)
            self.assertEqual(not any(one["file"] == "settings.json" for one in report["errors"]), valid, report["errors"])
            self.assertEqual(validator.is_valid(sample), valid)

        expect(True)
        records = [one[0] for one in sample.values() if isinstance(one, list) and isinstance(one[0], dict)]
        for mapping in (sample, sample["rules"], sample["webhook"], *records):
            # In lower case it could be a requirement's name, which a schema cannot check.
            mapping["Stray"] = "note"
            expect(False)
            del mapping["Stray"]


class Workflows(Workspace):
    def test_actionlint_accepts_the_workflows(self):
        checked(self.call("actionlint", *ROOT.glob(".github/workflows/*.yml"), ROOT / "examples/ci/github-actions.yml",
                          ROOT / "examples/ci/refresh-snapshot.yml"))

    def test_the_action_annotates_and_writes_sarif(self):
        checked(self.call("cp", "-r", ROOT / "examples", "."))
        done, _ = run_action(self, paths="examples/broken\n", snapshot="examples/cluster.yaml", sarif="a report.sarif")
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn("::error file=examples/broken/taint.yaml,", done.stdout)
        self.assertTrue(json.loads((self.folder / "a report.sarif").read_text())["runs"][0]["results"])
