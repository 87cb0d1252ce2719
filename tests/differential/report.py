"""Prints each disagreement and the totals, and says whether the bar is met."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

import forget
from check import Comparison
from compare import PREEMPTION, compare_scenario

AGREEMENT_BAR = 0.99


def recorded(folders: list[Path], proof: str) -> list[Path]:
    for folder in folders:
        if not (folder / proof).exists():
            print(f"{folder.name}: not recorded")
    return [folder for folder in folders if (folder / proof).exists()]


def scenarios(binary: str, cases: list[Path]) -> bool:
    if not cases:
        return True
    present = recorded(cases, "runs.json")
    results = [compare_scenario(binary, case) for case in present]
    for case, result in zip(present, results):
        result.falsely_rejected += forget.false_rejections(binary, case, result.ran)
        for key in result.falsely_rejected:
            print(f"{result.name}: FALSE REJECTION: {key}")
        if not result.matches_a_run:
            heading = "varies, but never as predicted" if result.varies else "disagrees"
            print(f"{result.name}: {heading}: {'; '.join(result.differences())}")
    steady = [result for result in results if not result.varies]
    agreed = sum(result.matches_a_run for result in steady)
    false_rejections = sum(len(result.falsely_rejected) for result in results)
    print(
        f"scenarios: {len(results)} in {sum(len(r.observed) for r in results)} runs, {sum(r.fails for r in results)} failing, "
        f"{sum(r.observed[0][PREEMPTION] == 'some' for r in results)} preempting, {len(results) - len(steady)} seen to vary; "
        f"same verdict {agreed}/{len(steady)}; false rejections {false_rejections}/{sum(len(r.rejected) for r in results)}"
    )
    # The scheduler breaks ties at random, so a scenario starts from another state each time that it is recorded. In a
    # short run, one whose verdict turns on the order of events would be more than the bar allows.
    most_disagreements = max(1, (1 - AGREEMENT_BAR) * len(steady))
    return len(results) == len(cases) and not false_rejections and len(steady) - agreed <= most_disagreements


def probes(title: str, compare: Callable[[str, Path], Iterator[Comparison]], binary: str, folders: list[Path]) -> bool:
    if not folders:
        return True
    agreed: Counter[str] = Counter()
    total: Counter[str] = Counter()
    present = recorded(folders, "expected.json")
    for folder in present:
        for aspect, name, wanted, got in compare(binary, folder):
            total[aspect] += 1
            agreed[aspect] += wanted == got
            if wanted != got:
                print(f"{folder.name}: {name}: {aspect}: wanted {wanted}, got {got}")
    print(f"{title}: " + ", ".join(f"{aspect} {agreed[aspect]}/{total[aspect]}" for aspect in sorted(total)))
    return present == folders and agreed == total
