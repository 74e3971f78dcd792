"""Telling the kind of a file from its first lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from srl_neural.core.labels import PHRASE_TYPES, WORD_TAGS, parse_label

_PHRASE = rf"(?:{'|'.join(sorted(PHRASE_TYPES))}|TOP|ROOT|S1)(?:-[A-Z0-9]+)*"
_WRAPPER = r"(?:<s(?:\s[^<>()]*)?>\s*)?"
_OPENINGS = rf"(?:\(\s*(?:{_PHRASE}\s*)?)"
_UNDECIDED = re.compile(rf"{_WRAPPER}{_OPENINGS}{{0,20}}|\[?\s*\{{?")
_BRACKETS = r"(?:\([^\s*()]+)*+\*(?:[\w-]*\))*+"
_CELL = r"(?>[^\t]+\t|\S+ +)"

_SIGNS = {
    # Prose such as "(VTC News) ..." or "(S (nhỏ), M (vừa))" has no phrase that opens with a tagged word.
    "trees": rf"{_WRAPPER}\(\s*(?:\(\s*)?{_PHRASE}\s*{_OPENINGS}{{0,20}}\(\s*(?:[A-Z][\w:-]*|[^\w\s()]+)\s+[^()\s]",
    "jsonl": r'(?:\[\s*)?\{\s*"[^"]*"\s*:',
    "xml": r"<\?xml\s|<files>|<file\s+id=|<sentence\s+id=",
    "conll2012": rf"#\s*begin document\b|\S+\s+\d+\s+[01]\s+{_CELL}{{2}}{_BRACKETS}\s+\S+\s+\S",
    "conll2009": rf"1\s+{_CELL}{{7}}(?:(?:\d+|_)\s+){{2}}{_CELL}{{2}}[Y_](?:\s|$)",
    "vncorenlp": rf"1\s+{_CELL}(?:[A-Z][A-Za-z]?|_)\s+(?:O|B-[A-Z]+|_)\s+(?:\d+|_)\s+[\w:]+$",
    "conllu": r"#\s*(?:global\.columns|sent_id|text)\s*=|# new(?:doc|par)(?:$| id)|1(?:-\d+)?(?:\t[^\t]+){9}$",
    "columns": r"(?:[^\t]*\t){6}\([^\t]*\*\)*\t(?:O|[BI]-\S+)$",
    "conll2005": rf"(?:\S+\s+){{1,6}}\([A-Z][^\s*]*\*\)*(?:\s+\S+){{0,3}}(?:\s+{_BRACKETS})*$|-(?:\s+\*)+$",
}
_JOINED = re.compile(r"(?<!\S)(?=\S*[À-ỹ])[^\W\d_]{1,7}(?:_[^\W\d_]{1,7})+(?!\S)")
_MAX_LINES = 12
_MAX_CHARACTERS = 2000


def _is_tagged(line: str) -> bool:
    pairs = [token.rpartition("/") for token in line.split()[:20]]
    tags = [tag for word, _, tag in pairs if word and tag[:1].isalpha() and parse_label(tag).category in WORD_TAGS]
    return len(tags) >= 3 and all(slash for _, slash, _ in pairs)


def _is_tagged_column(lines: Sequence[str]) -> bool:
    rows = [line.rsplit(None, 1) for line in lines if line.strip()]
    tags = [row[1] for row in rows if len(row) == 2 and len(row[0].split()) <= 4 and row[1][0].isalpha()]
    known = [tag for tag in tags if parse_label(tag).category in WORD_TAGS]
    return (
        len(known) >= max(3, 0.6 * len(rows)) and len({"N", "V", "Np"} & {parse_label(t).category for t in known}) > 1
    )


def is_segmented(lines: Sequence[str]) -> bool:
    """Whether most lines join syllables by `_`."""
    filled = [line for line in lines if line.strip()]
    return 2 * sum(bool(_JOINED.search(line[:_MAX_CHARACTERS])) for line in filled) >= len(filled) > 0


def guess_kind(lines: Iterator[str], taken: list[str], ahead: int = 0) -> str | None:
    """The kind that the first words show, `text` if they have no markup, or None. Lines read go to `taken`.

    Past the first `ahead` lines, it reads on only while they could be the top of an indented tree or JSON, so an open
    pipe is not held up.
    """
    start, count = "", 0
    for line in lines:
        taken.append(line)
        if not line.strip():
            continue
        start, count = f"{start} {line.strip()[:_MAX_CHARACTERS]}".lstrip(), count + 1
        if count == _MAX_LINES or not _UNDECIDED.fullmatch(start):
            break
    taken += islice(lines, max(ahead - len(taken), 0))
    for kind, sign in _SIGNS.items():
        if re.match(sign, start):
            return kind
    if _is_tagged(start) or _is_tagged_column(taken):
        return "tagged"
    return None if not start or start[0] in "([<{#`" or re.search(r"[\t*]|/[A-Z]", start) else "text"
