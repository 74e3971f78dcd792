"""Reductions of a tagset. A file has a tag and its new tag on each line, then an optional remark."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from srl_neural.core.errors import InputError, SrlError
from srl_neural.core.files import read_lines

_FOLDER = Path(__file__).parent / "mappings"


class TagMapping(NamedTuple):
    name: str
    targets: dict[str, str]

    def apply(self, tags: Sequence[str]) -> list[str]:
        """The new name of each tag. One that the mapping lacks stays as it is."""
        if self.targets.keys().isdisjoint(tags):
            raise SrlError(f"the mapping {self.name} has none of the corpus's tags, such as {' '.join(tags[:5])}")
        return [self.targets.get(tag, tag) for tag in tags]

    def warnings(self, tags: Sequence[str]) -> list[str]:
        missing = sorted(set(tags) - self.targets.keys())
        return [f"{self.name} lacks these tags, which stay as they are: {' '.join(missing)}"] if missing else []


def shipped_mappings() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.tsv"))


def load_mapping(name: str) -> TagMapping:
    """Read a file, or the shipped mapping of that name."""
    path = Path(name)
    if not path.exists():
        if name not in shipped_mappings():
            raise SrlError(f"{name}: no such file, nor one of the mappings {', '.join(shipped_mappings())}")
        path = _FOLDER / f"{name}.tsv"
    targets: dict[str, str] = {}
    for number, line in enumerate(read_lines(path), 1):
        fields = line.split()
        if not fields or (line.lstrip().startswith("#") and not line.startswith("#\t")):  # before a tab, # is a tag
            continue
        if len(fields) < 2 or (len(fields) > 2 and not fields[2].startswith("#")):
            raise InputError(name, number, f"expected a tag, a tab and its new tag, but found {line.strip()[:30]!r}")
        if targets.setdefault(fields[0], fields[1]) != fields[1]:
            raise InputError(name, number, f"{fields[0]} already maps to {targets[fields[0]]}")
    if not targets:
        raise InputError(name, None, "the mapping is empty")
    return TagMapping(name, targets)
