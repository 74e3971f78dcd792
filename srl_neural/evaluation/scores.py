"""Counts of right answers, and the figures that follow from them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

NOTHING = "-"
"""In confusion counts, the role of a span that the other side does not have."""


class Counts(NamedTuple):
    """Precision, recall and F1 are percentages."""

    right: int = 0
    found: int = 0
    gold: int = 0

    @property
    def precision(self) -> float:
        return 100 * self.right / max(self.found, 1)

    @property
    def recall(self) -> float:
        return 100 * self.right / max(self.gold, 1)

    @property
    def f1(self) -> float:
        return 200 * self.right / max(self.found + self.gold, 1)

    def to_dict(self) -> dict[str, float]:
        figures = {"precision": self.precision, "recall": self.recall, "f1": self.f1}
        return {name: round(value, 2) for name, value in figures.items()} | self._asdict()


def total(counts: Iterable[Counts]) -> Counts:
    return Counts(*map(sum, zip(*counts, strict=True)))


@dataclass
class Scores:
    sentences: list[Counts] = field(default_factory=list)  # the arguments of each sentence
    predicates: Counts = field(default_factory=Counts)
    confusion: Counter[tuple[str, str]] = field(default_factory=Counter)  # gold role and system role of one span

    @property
    def arguments(self) -> Counts:
        return total(self.sentences)

    @property
    def roles(self) -> dict[str, Counts]:
        """The counts of each role, the commonest in the gold data first."""
        gold: Counter[str] = Counter()
        found: Counter[str] = Counter()
        for (wanted, given), count in self.confusion.items():
            gold[wanted] += count
            found[given] += count
        names = sorted({*gold, *found} - {NOTHING}, key=lambda role: (-gold[role], role))
        return {role: Counts(self.confusion[role, role], found[role], gold[role]) for role in names}

    def to_dict(self) -> dict[str, Any]:
        return {
            "sentences": len(self.sentences),
            "arguments": self.arguments.to_dict(),
            "predicates": self.predicates.to_dict(),
            "roles": {role: counts.to_dict() for role, counts in self.roles.items()},
            "confusion": [
                {"gold": gold, "system": system, "count": count}
                for (gold, system), count in sorted(self.confusion.items())
            ],
        }
