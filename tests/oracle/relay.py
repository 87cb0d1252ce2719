"""A TCP relay on loopback, in front of an API server, that a test can cut or stall."""

from __future__ import annotations

import contextlib
import json
import socket
import threading
from pathlib import Path

from controlplane import ControlPlane


class Relay:
    def __init__(self, plane: ControlPlane) -> None:
        self._plane = plane
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._open: set[socket.socket] = set()
        self.flowing = threading.Event()
        self.flowing.set()
        threading.Thread(target=self._accept, daemon=True).start()

    def write_kubeconfig(self, user: dict[str, str] | None = None) -> Path:
        config = json.loads(self._plane.kubeconfig.read_text())
        config["clusters"][0]["cluster"]["server"] = f"https://127.0.0.1:{self._listener.getsockname()[1]}"
        config["users"][0]["user"] = user or config["users"][0]["user"]
        path = self._plane.dir / "relayed-kubeconfig"
        path.write_text(json.dumps(config))
        return path

    def cut(self) -> None:
        for end in list(self._open):
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def _accept(self) -> None:
        while True:
            client = self._listener.accept()[0]
            try:
                server = socket.create_connection(("127.0.0.1", self._plane.port))
            except OSError:
                client.close()
                continue
            for source, sink in ((client, server), (server, client)):
                source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                threading.Thread(target=self._pump, args=(source, sink), daemon=True).start()

    def _pump(self, source: socket.socket, sink: socket.socket) -> None:
        self._open.add(source)
        with source, contextlib.suppress(OSError):
            while data := source.recv(1 << 18):
                self.flowing.wait()
                sink.sendall(data)
        self._open.discard(source)
        with contextlib.suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)
