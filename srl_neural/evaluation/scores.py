"""Counts of correct answers, and the figures that follow from them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

NOTHING = "-"
"""In confusion counts, the role of a span that the other side does not have."""


class Counts(NamedTuple):
    """Precision, recall and F1 are percentages."""

    correct: int = 0
    predicted: int = 0
    gold: int = 0

    @property
    def precision(self) -> float:
        return 100 * self.correct / max(self.predicted, 1)

    @property
    def recall(self) -> float:
        return 100 * self.correct / max(self.gold, 1)

    @property
    def f1(self) -> float:
        return 200 * self.correct / max(self.predicted + self.gold, 1)

    def to_dict(self) -> dict[str, float]:
        figures = {"precision": self.precision, "recall": self.recall, "f1": self.f1}
        counts = {
            "right": self.correct,
            "found": self.predicted,
            "gold": self.gold,
        }  # keys that users' scripts read
        return {name: round(value, 2) for name, value in figures.items()} | counts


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
        predicted: Counter[str] = Counter()
        for (gold_role, system_role), count in self.confusion.items():
            gold[gold_role] += count
            predicted[system_role] += count
        names = sorted({*gold, *predicted} - {NOTHING}, key=lambda role: (-gold[role], role))
        return {role: Counts(self.confusion[role, role], predicted[role], gold[role]) for role in names}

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
