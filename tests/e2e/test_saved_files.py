"""Files as people save them give the clean file's result or, where kubectl refuses them too, a message."""

from harness import ROOT
from workspace import Workspace

CLEAN = (ROOT / "examples/broken/anti-affinity.yaml").read_text()
SNAPSHOT = ROOT / "examples/cluster.yaml"
NAME = "  name: api\n"
SAME = {
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "PowerShell's redirect": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "big-endian UTF-16": b"\xfe\xff" + CLEAN.encode("utf-16-be"),
    "tabs in comments": CLEAN.replace("replicas: 5", "replicas: 5 #\tfive\tpods").encode(),
    "a tab before a comment": CLEAN.replace("replicas: 5", "replicas: 5\t# five").encode(),
    "no final newline": CLEAN.rstrip().encode(),
    "accents and CJK": CLEAN.replace(NAME, NAME + "  annotations: {note: Größe 調度 🙂}\n", 1).encode(),
    "null fields": CLEAN.replace("  replicas: 5", "  strategy:\n  paused: null\n  replicas: 5").encode(),
    "empty fields": CLEAN.replace(NAME, NAME + "  labels: {}\n  annotations:\n  generateName: ''\n", 1).encode(),
    "empty documents": f"---\n---\n{CLEAN}---\n# end\n".encode(),
}
REFUSED = {
    "a tab": CLEAN.replace("  replicas", "\treplicas").encode(),
    "UTF-16 without a byte order mark": CLEAN.encode("utf-16-le"),
    "never closed": CLEAN.replace("replicas: 5", 'replicas: "5').encode(),
}


class SavedFiles(Workspace):
    def outcome(self, content):
        (self.folder / "api.yaml").write_bytes(content)
        accepted = self.call("kubectl", "label", "--local", "-f", "api.yaml", "x=y", "-o", "json").returncode == 0
        report = self.lint("--snapshot", SNAPSHOT, "api.yaml")
        errors = [one["message"] + one["help"] for one in report["errors"]]
        return accepted, [one["message"] for one in report["findings"]], errors

    def test_what_kubectl_takes_gives_the_clean_result(self):
        clean = self.outcome(CLEAN.encode())
        self.assertEqual(clean, (True, ["Deployment `shop/api` can place at most 3 of 5 replicas"], []))
        for name, content in SAME.items():
            self.assertNotEqual(content, CLEAN.encode(), name)
            self.assertEqual(self.outcome(content), clean, name)

    def test_what_kubectl_refuses_gets_its_cause(self):
        for cause, content in REFUSED.items():
            accepted, _, errors = self.outcome(content)
            self.assertFalse(accepted, cause)
            self.assertIn(cause, errors[0])
