"""The paper's training format: word, POS and role on each line, and an empty line after each sentence."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from srl_neural.core.errors import InputError
from srl_neural.core.iob import to_ranges, to_tags
from srl_neural.core.sentence import Sentence

_NO_ROLE = frozenset({"O", "_", "-", "V", "Rel"})


class Example(NamedTuple):
    sentence: Sentence  # with words
    tags: list[str]  # IOB2, one for each word


def _example(rows: list[list[str]]) -> Example:
    words, parts_of_speech, roles = zip(*rows, strict=True)
    # A role with no B- or I- goes on for as long as it is repeated.
    marked = [role if role.startswith(("B-", "I-")) else f"I-{role}" for role in roles]
    ranges = to_ranges(["O" if tag[2:] in _NO_ROLE else tag for tag in marked])
    return Example(Sentence.from_words(words, parts_of_speech), to_tags(ranges, len(rows)))


def read(lines: Iterable[str], source: str) -> Iterator[Example]:
    rows: list[list[str]] = []
    for number, line in enumerate(lines, 1):
        tabbed = [cell.strip() for cell in line.split("\t") if cell.strip()]  # between tabs, a word can have spaces
        cells = tabbed if len(tabbed) == 3 else line.split()
        if len(cells) == 3 and cells[2] not in ("B-", "I-"):
            rows.append(cells)
        elif cells:
            cause = (
                "the role has no name"
                if len(cells) == 3
                else f"expected 3 columns (word, POS, role), found {len(cells)}"
            )
            raise InputError(source, number, cause)
        elif rows:
            yield _example(rows)
            rows = []
    if rows:
        yield _example(rows)
