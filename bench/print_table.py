#!/usr/bin/env python3
"""Prints schedlint's speed and memory on this machine, as ratios to baselines measured in the same run."""

from __future__ import annotations

import argparse
import itertools
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT / "tests/oracle"))

import devices  # noqa: E402
import growth  # noqa: E402
import live  # noqa: E402
import lived_in  # noqa: E402
import offline  # noqa: E402
import overlays  # noqa: E402
import requirements  # noqa: E402
from table import HEAD  # noqa: E402


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--only", choices=("offline", "live", "lived-in", "shapes", "overlays", "requirements", "devices"),
                        help="one part: the tidy cluster without or with a control plane, the lived-in one, "
                             "other shapes, a repository of overlays, a review with requirements, or devices")
    parser.add_argument("manifests", nargs="*", type=Path, help="real manifests for `lint --each` (default: the tests' own)")
    options = parser.parse_args()
    build, binary = options.build, options.build / "schedlint"
    manifests = options.manifests or sorted(ROOT.glob("tests/recordings/cases/*/manifests.yaml"))
    small, large = (build / f"bench-{nodes}" for nodes in (500, 5000))
    if options.only in (None, "offline", "live"):
        offline.generate(small, 500)
        offline.generate(large, 5000)
    parts = {
        "offline": itertools.chain(offline.whole_process(binary, large, manifests), offline.growth(build, small, large),
                                   offline.other_snapshots(binary, small)),
        "live": live.rows(build, large),
        "lived-in": lived_in.rows(build),
        "shapes": growth.rows(build),
        "overlays": overlays.rows(build),
        "requirements": requirements.rows(build),
        "devices": devices.rows(build),
    }
    print(HEAD)
    for name, rows in parts.items():
        for row in rows if options.only in (None, name) else ():
            print(row, flush=True)


if __name__ == "__main__":
    main()
