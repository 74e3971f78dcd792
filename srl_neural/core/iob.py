"""IOB2 tags and the labelled ranges that they stand for."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

Range = tuple[str, int, int]
"""A label over the units `first` to `last` (exclusive)."""


def overlap(ranges: Iterable[Range]) -> bool:
    """Whether two of the ranges share a unit, which tags cannot show."""
    return any(before[1] > after[0] for before, after in pairwise(sorted(found[1:] for found in ranges)))


def to_tags(ranges: Iterable[Range], length: int) -> list[str]:
    tags = ["O"] * length
    for label, first, last in ranges:
        tags[first:last] = [f"B-{label}"] + [f"I-{label}"] * (last - first - 1)
    return tags


def to_ranges(tags: Sequence[str]) -> list[Range]:
    """Read IOB2 or IOB1: an `I-` tag that continues nothing starts a range."""
    ranges: list[Range] = []
    for index, tag in enumerate(tags):
        if tag == "O":
            continue
        label = tag[2:]
        if tag[0] == "I" and ranges and ranges[-1][0] == label and ranges[-1][2] == index:
            ranges[-1] = (label, ranges[-1][1], index + 1)
        else:
            ranges.append((label, index, index + 1))
    return ranges
