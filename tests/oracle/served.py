"""`schedlint serve` as a local process, and the calls that an API server would make to it."""

from __future__ import annotations

import http.client
import json
import re
import ssl
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from controlplane import ControlPlane, Json, free_port
from dump_server import DumpServer


def review_of(workload: Json, user: str = "dev") -> str:
    request = {
        "uid": "1", "operation": "CREATE", "kind": {"group": "apps", "version": "v1", "kind": workload["kind"]},
        "namespace": workload["metadata"]["namespace"], "name": workload["metadata"]["name"],
        "userInfo": {"username": user}, "object": workload,
    }
    return json.dumps({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": request})


class Served:
    """It borrows the control plane's certificate, which is for 127.0.0.1."""

    def __init__(self, binary: str, plane: ControlPlane | DumpServer, kubeconfig: Path, *flags: str) -> None:
        self.port = free_port()
        self.trust = ssl.create_default_context(cafile=plane.dir / "tls.crt")
        self.log = plane.dir / f"schedlint-{self.port}.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen([
                binary, "serve", f"--listen=127.0.0.1:{self.port}", "--mode=enforce", f"--kubeconfig={kubeconfig}",
                f"--tls-cert={plane.dir}/tls.crt", f"--tls-key={plane.dir}/tls.key", *flags,
            ], stderr=log)

    def __enter__(self) -> Served:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()

    def connect(self) -> http.client.HTTPSConnection:
        return http.client.HTTPSConnection("127.0.0.1", self.port, context=self.trust, timeout=30)

    def review(self, body: str, connection: http.client.HTTPSConnection | None = None) -> Json:
        connection = connection or self.connect()
        connection.request("POST", "/validate", body.encode(), {"Content-Type": "application/json"})
        return dict(json.loads(connection.getresponse().read())["response"])

    def metric(self, name: str) -> float:
        """Summed over its labels. 0 while the server is not listening."""
        connection = self.connect()
        try:
            connection.request("GET", "/metrics")
            text = connection.getresponse().read().decode()
        except OSError:
            return 0
        return sum(float(value) for value in re.findall(rf"^schedlint_{name}(?:{{.*}})? (\S+)$", text, re.MULTILINE))

    def mebibytes(self, field: str) -> float:
        """`VmRSS` is its memory now, and `VmHWM` its peak."""
        return int(Path(f"/proc/{self.process.pid}/status").read_text().split(f"{field}:")[1].split()[0]) / 1024

    def wait_until(self, condition: Callable[[], object], seconds: float = 60) -> None:
        deadline = time.monotonic() + seconds
        while not condition():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise TimeoutError(self.log.read_text()[-2000:])
            time.sleep(0.1)
