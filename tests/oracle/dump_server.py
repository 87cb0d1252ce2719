"""Serves a dump as a read-only API server would, for clusters that are too large to load into a real one.

The dump has one object a line, as `lived_in_cluster.py` writes it. Lists come in pages, and watches stay silent.
"""

from __future__ import annotations

import json
import re
import shutil
import ssl
import subprocess
import tempfile
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

HEAD = re.compile(rb'\{"apiVersion":"[^"]*","kind":"(\w+)","metadata":\{"name":"([^"]*)"[^{}]*?(?:"namespace":"([^"]*)"|[{}])')
Listed = tuple[bytes, int, int]  # etcd's key, and where the object lies in the dump


def resource_of(kind: str) -> str:
    return kind.lower() + ("es" if kind.endswith("s") else "s")


def index(dump: Path) -> dict[str, list[Listed]]:
    by_resource: dict[str, list[Listed]] = defaultdict(list)
    with dump.open("rb") as file:
        offset = 0
        for line in file:
            if head := HEAD.match(line):
                key = (head[3] or b"") + b"/" + head[2]
                by_resource[resource_of(head[1].decode())].append((key, offset, len(line.rstrip(b",\n"))))
            offset += len(line)
    return {resource: sorted(objects) for resource, objects in by_resource.items()}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: DumpServer

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        query = {key: values[0] for key, values in parse_qs(url.query).items()}
        if "watch" in query:
            self.server.closing.wait(int(query["timeoutSeconds"]))
            body = b""
        elif "limit" in query:
            body = self.server.page(url.path.rsplit("/", 1)[1], int(query.get("continue", 0)), int(query["limit"]))
        else:
            body = b'{"gitVersion":"v1.34.3"}'
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass


class DumpServer(ThreadingHTTPServer):
    """Like a ControlPlane, it has a `kubeconfig`, and a `dir` with a certificate for 127.0.0.1."""

    request_queue_size = 256

    def __init__(self, dump: Path) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.dump, self.objects, self.closing = dump, index(dump), threading.Event()
        self.dir = Path(tempfile.mkdtemp())
        certificate, key = self.dir / "tls.crt", self.dir / "tls.key"
        subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-subj",
                        "/CN=dump", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate],
                       check=True, capture_output=True)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(certificate, key)
        self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.kubeconfig = self.dir / "kubeconfig"
        cluster = {"server": f"https://127.0.0.1:{self.server_port}", "certificate-authority": str(certificate)}
        self.kubeconfig.write_text(json.dumps({
            "current-context": "dump", "clusters": [{"name": "dump", "cluster": cluster}],
            "users": [{"name": "dump", "user": {"token": "none"}}],
            "contexts": [{"name": "dump", "context": {"cluster": "dump", "user": "dump"}}]}))

    def __enter__(self) -> DumpServer:
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.closing.set()
        self.shutdown()
        self.server_close()
        shutil.rmtree(self.dir)

    def handle_error(self, *_: object) -> None:
        """A client that is killed leaves its watches half open."""

    def page(self, resource: str, start: int, limit: int) -> bytes:
        objects, items = self.objects.get(resource, []), []
        with self.dump.open("rb") as file:
            for _, offset, size in objects[start:start + limit]:
                file.seek(offset)
                items.append(file.read(size))
        metadata = {"resourceVersion": "1", "continue": str(start + limit) if start + limit < len(objects) else ""}
        return b'{"metadata":%b,"items":[%b]}' % (json.dumps(metadata).encode(), b",".join(items))
