"""One row of the benchmark's table."""

from __future__ import annotations

from dataclasses import dataclass

MOST_GROWTH = 14  # for ten times the work
HEAD = "| What is measured | Result | Compared with | Ratio | Target |\n|---|---|---|---|---|"


@dataclass
class Row:
    work: str
    against: str
    ours: float
    baseline: float
    unit: str
    at_least: float = 0  # times less than the baseline
    at_most: float = 0  # times the baseline

    def amount(self, value: float) -> str:
        if not self.unit:
            return f"{value:,.0f}"
        return f"{value:,.{0 if value >= 100 else 1 if value >= 1 else 3}f} {self.unit}"

    def __str__(self) -> str:
        if self.at_least:
            ratio = self.baseline / self.ours
            outcome = f"1/{ratio:,.1f} | 1/{self.at_least:g}{'' if ratio >= self.at_least else ', **missed**'}"
        else:
            ratio = self.ours / self.baseline
            target = f"{self.at_most:g}{'' if ratio <= self.at_most else ', **missed**'}"
            outcome = f"{ratio:.2f} | {target if self.at_most else 'none'}"
        return f"| {self.work} | {self.amount(self.ours)} | {self.amount(self.baseline)}, {self.against} | {outcome} |"
