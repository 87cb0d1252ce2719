"""Debian's Chromium, headless, driven over its DevTools pipe."""

from __future__ import annotations

import base64
import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

FLAGS = ("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update "
         "--disable-sync --hide-scrollbars --remote-debugging-pipe").split()


class Browser:
    def __enter__(self) -> Browser:
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []
        # It reads commands from descriptor 3, and answers on 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", "chromium", *FLAGS, *sandbox,
             f"--user-data-dir={self.profile.name}"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        assert self.process.stdin and self.process.stdout
        self.commands, self.answers, self.unread = self.process.stdin, self.process.stdout, b""
        self.events: list[Any] = []
        self.session: dict[str, Any] = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Network", "Runtime"):
            self.call(f"{domain}.enable")
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.wait()
        self.profile.cleanup()

    def _receive(self) -> Any:
        while b"\0" not in self.unread:
            chunk = self.answers.read(1 << 20)
            assert chunk, "Chromium has ended"
            self.unread += chunk
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method: str, **params: Any) -> Any:
        self.commands.write(json.dumps({"id": 1, "method": method, "params": params, **self.session}).encode() + b"\0")
        while "id" not in (message := self._receive()):
            pass
        assert "result" in message, message
        return message["result"]

    def seen(self, method: str) -> list[Any]:
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, path: Path, width: int = 1100, height: int = 800, scheme: str = "light") -> None:
        self.events = []
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=width < 600)
        self.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
        self.call("Page.navigate", url=path.as_uri())
        while not self.seen("Page.loadEventFired"):
            self._receive()

    def evaluate(self, expression: str) -> Any:
        """It waits for the next frame, so that the page's own handlers have run."""
        self.call("Runtime.evaluate", expression="new Promise(done => requestAnimationFrame(() => setTimeout(done)))",
                  awaitPromise=True)
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def screenshot(self, path: Path) -> None:
        self.evaluate("0")
        path.write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))

    def reload(self) -> None:
        self.events = []
        self.call("Page.reload")
        while not self.seen("Page.loadEventFired"):
            self._receive()

    def press(self, key: str) -> None:
        for event in ("rawKeyDown", "keyUp"):
            self.call("Input.dispatchKeyEvent", type=event, key=key, windowsVirtualKeyCode={"Tab": 9, "ArrowRight": 39}[key])
