"""The binary in a root that has no C library at all."""

import http.server
import os
import shutil
import ssl
import threading

from harness import BINARY, ROOT, checked, confined_to
from workspace import Workspace


class Refusing(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_error(401)

    def log_message(self, *_):
        pass


class EmptyRoot(Workspace):
    def setUp(self):
        super().setUp()
        self.environment = {"PATH": os.environ["PATH"]}
        shutil.copy(BINARY, self.folder / "schedlint")

    def inside(self, *arguments):
        return self.call(*confined_to(self.folder, os.geteuid()), "/schedlint", *arguments)

    def test_it_reads_and_fixes_utf_16(self):
        shutil.copy(ROOT / "examples/cluster.yaml", self.folder)
        text = "\ufeff# \U0001f680\n" + (ROOT / "examples/broken/taint.yaml").read_text()
        for encoding in ("utf-16-le", "utf-16-be"):
            (self.folder / "app.yaml").write_bytes(text.encode(encoding))
            self.assertIn("error[missing-toleration]", self.inside("lint", "--snapshot=cluster.yaml", "app.yaml").stdout)
            checked(self.inside("lint", "--snapshot=cluster.yaml", "--unsafe-fixes", "app.yaml"))
            self.assertTrue((self.folder / "app.yaml").read_bytes().decode(encoding).startswith("\ufeff# \U0001f680\n"))

    def test_it_looks_up_a_host_and_finds_each_systems_certificate_roots(self):
        checked(self.call("openssl", *"req -x509 -newkey rsa:2048 -nodes -days 1 -keyout tls.key -out tls.crt -subj /CN=api "
                          "-addext subjectAltName=DNS:api.test".split()))
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.folder / "tls.crt", self.folder / "tls.key")
        server = self.enterContext(http.server.HTTPServer(("127.0.0.1", 0), Refusing))
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.shutdown)
        self.write("etc/hosts", "127.0.0.1 api.test\n")
        self.write("etc/nsswitch.conf", "hosts: myhostname [!UNAVAIL=return] sss\n")
        self.write("config", {"current-context": "c", "contexts": [{"name": "c", "context": {"cluster": "c"}}],
                              "clusters": [{"name": "c", "cluster": {"server": f"https://api.test:{server.server_port}"}}]})
        self.assertIn("certificate", self.inside("snapshot", "--kubeconfig=config").stderr)
        for bundle in ("etc/ssl/certs/ca-certificates.crt", "etc/pki/tls/certs/ca-bundle.crt", "etc/ssl/cert.pem"):
            self.write(bundle, (self.folder / "tls.crt").read_text())
            self.assertIn("answered 401", self.inside("snapshot", "--kubeconfig=config").stderr, bundle)
            (self.folder / bundle).unlink()
