"""pictures.py BINARY FOLDER: photographs the terminal output of an example, and the HTML audit of a generated cluster."""

import html
import os
import pty
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import lived_in_cluster
from browser import Browser

LINT = ["lint", "--snapshot", "examples/cluster.yaml"]
COLOURS = {"1": "#fff", "1;31": "#ff8a80", "1;32": "#7bd694", "1;33": "#f0c05a", "1;34": "#8ab8ff", "1;36": "#7fdbdb"}


def terminal_page(binary: str, arguments: list[str]) -> str:
    """schedlint uses colour only on a terminal."""
    screen, terminal = pty.openpty()
    subprocess.run([binary, *arguments], stdout=terminal, env={"TERM": "xterm"})
    text = html.escape(f"$ schedlint {' '.join(arguments)}\n" + os.read(screen, 1 << 16).decode())
    text = re.sub(r"\x1b\[([0-9;]+)m(.*?)\x1b\[0m", lambda one: f'<b style="color: {COLOURS[one[1]]}">{one[2]}</b>', text)
    style = "margin: 0; padding: 16px; white-space: pre-wrap; font: 13px/1.35 'DejaVu Sans Mono', monospace"
    return f'<meta charset=utf-8><body style="margin: 0; background: #14171c; color: #d5dae2"><pre style="{style}">{text}</pre>'


def main() -> None:
    binary, folder = sys.argv[1], Path(sys.argv[2])
    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, Browser() as browser:
        page = Path(scratch, "page.html")
        page.write_text(terminal_page(binary, [*LINT, "examples/broken/taint.yaml"]))
        browser.open(page, 900, 100)
        browser.open(page, 900, browser.evaluate("document.documentElement.scrollHeight"))
        browser.screenshot(folder / "terminal.png")
        subprocess.run([sys.executable, lived_in_cluster.__file__, scratch, "100"], check=True)
        subprocess.run([Path(binary).resolve(), "audit", "--snapshot", "snapshot.json", "--survive", lived_in_cluster.ZONE,
                        "-o", "html=page.html"], cwd=scratch, stdout=subprocess.DEVNULL)
        browser.open(page, 1100, 100)
        browser.open(page, 1100, browser.evaluate("document.forms[0].offsetTop"))
        browser.screenshot(folder / "report.png")


if __name__ == "__main__":
    main()
