"""The source of every random choice, so that a name such as `seed-1-0042` fixes a whole case."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice(random.Random):
    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def weighted(self, weights: Mapping[T, float]) -> T:
        return self.choices(list(weights), list(weights.values()))[0]

    def some(self, options: Sequence[T], most: int) -> list[T]:
        """At least one of the options, and no more than `most`."""
        return self.sample(options, self.randint(1, min(most, len(options))))
