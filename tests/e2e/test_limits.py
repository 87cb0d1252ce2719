"""Past a limit, or with nowhere to write, it ends quickly and says why."""

import json

from harness import BINARY, ROOT, deployment
from workspace import Workspace


class Limits(Workspace):
    def confined(self, script):
        confines = 'ulimit -v 1000000; set -o pipefail; schedlint() { timeout 30 "$0" "$@"; }; '
        return self.call("bash", "-c", confines + script, BINARY)

    def expect_refusal(self, script, message):
        done = self.confined(script)
        self.assertEqual(done.returncode, 2, done.stderr)
        self.assertIn(message, done.stderr)

    def test_file_size(self):
        self.expect_refusal("truncate -s 300M big.yaml; schedlint lint big.yaml", "limit of 256 MiB")
        self.expect_refusal("truncate -s 3G big.json; schedlint audit --snapshot big.json", "limit of 2048 MiB")
        self.expect_refusal("schedlint lint - </dev/zero", "limit of 256 MiB")

    def test_nesting(self):
        for name, text in (("deep.yaml", "a: " + "[" * 5000 + "]" * 5000), ("deep.json", '{"a":' * 100_000)):
            self.write(name, text)
            self.expect_refusal(f"schedlint lint {name}", "more than 200 levels")

    def test_alias_growth(self):
        self.write("laughs.yaml", "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30)))
        self.expect_refusal("schedlint lint laughs.yaml", "more than 1000000 values")

    def test_terms_in_a_pod(self):
        terms = [{"topologyKey": "zone"}] * 10_001
        affinity = {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": terms}}
        self.write("web.json", json.dumps(deployment("web", affinity=affinity)))
        self.expect_refusal("schedlint lint web.json", "limit of 10000 entries")

    def test_a_full_disk(self):
        self.expect_refusal(f"schedlint lint {ROOT}/examples/fixed >/dev/full", "No space left")
        self.expect_refusal(f"schedlint lint {ROOT}/examples/fixed -o sarif=/dev/full", "No space left")

    def test_a_fix_that_cannot_be_written_leaves_the_file_whole(self):
        self.write("web.yaml", deployment("web", nodeSelector={"ssd": True}))
        before = (self.folder / "web.yaml").read_text()
        self.expect_refusal("trap '' XFSZ; ulimit -f 0; schedlint lint --fix web.yaml", "was not fixed")
        self.assertEqual([(path.name, path.read_text()) for path in self.folder.iterdir()], [("web.yaml", before)])

    def test_a_closed_pipe(self):
        self.write("many.yaml", *(deployment(f"web-{n}", nodeSelector={"ssd": True}) for n in range(400)))
        done = self.confined("schedlint lint many.yaml --all | head -c 1")
        self.assertEqual((done.returncode, done.stderr), (141, ""))
