#!/usr/bin/env python3
"""replay_fixes.py BINARY CASES OUT: fix each rejected case, and record the result on a real control plane.

Prints the cases with no fix and those whose fix does not run, then totals. Exits 1 if one does not run.
"""

from __future__ import annotations

import json
import shutil
import subprocess
import sys
from pathlib import Path

from controlplane import Json


def errors_in(binary: str, case: Path) -> list[Json]:
    command = [binary, "lint", "--snapshot", str(case / "snapshot.json"), "-o", "json", str(case / "manifests.yaml")]
    findings = json.loads(subprocess.run(command, capture_output=True, text=True).stdout)["findings"]
    return [finding for finding in findings if finding["severity"] == "error"]


def apply_edits(path: Path, fixes: list[Json]) -> None:
    """From the report, so that a fix which `--fix` would leave to a person is tried too."""
    lines = path.read_text().splitlines(keepends=True)
    text = "".join(lines)

    def offset(line: int, column: int) -> int:
        return sum(map(len, lines[:line - 1])) + column - 1

    edits = {(offset(e["line"], e["column"]), offset(e["endLine"], e["endColumn"]), e["text"]) for f in fixes for e in f["edits"]}
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    path.write_text(text)


def main() -> int:
    binary, cases, out = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
    rejected = {path.parent: errors for path in sorted(cases.glob("*/expected.json"))
                if (errors := errors_in(binary, path.parent))}
    fixed = []
    for case, errors in rejected.items():
        if not all(error["fix"] for error in errors):
            print(f"{case.name}: no fix")
            continue
        fixed.append(shutil.copytree(case, out / case.name, ignore=shutil.ignore_patterns("expected.json")))
        apply_edits(fixed[-1] / "manifests.yaml", [error["fix"] for error in errors])
    recorder = Path(__file__).with_name("record.py")
    subprocess.run([sys.executable, recorder, "--runs", "1", *fixed], check=True, stdout=subprocess.DEVNULL)
    ran = 0
    for case in fixed:
        observed = json.loads((case / "expected.json").read_text())["workloads"]
        outcomes = {observed[error["object"]]["outcome"] for error in rejected[cases / case.name] if error["object"] in observed}
        ran += outcomes == {"runs"}
        if outcomes != {"runs"}:
            print(f"{case.name}: fixed, but {' '.join(sorted(outcomes))}")
    print(f"rejected {len(rejected)}, fixed {len(fixed)}, ran {ran}")
    return 0 if ran == len(fixed) else 1


if __name__ == "__main__":
    sys.exit(main())
