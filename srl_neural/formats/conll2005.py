"""The columns of the CoNLL-2005 shared task: word, POS, tree, target verb, and one column for each proposition."""

import re
from collections.abc import Iterable, Iterator, Sequence

from srl_neural.core.errors import InputError, SrlError
from srl_neural.core.iob import Range
from srl_neural.core.labels import PHRASE_TYPES, parse_label
from srl_neural.core.normalise import unescape
from srl_neural.core.sentence import Argument, Frame, Sentence
from srl_neural.core.tree import MAX_DEPTH, Tree
from srl_neural.formats.conll import blocks, long_role, short_role
from srl_neural.formats.words import joined

_CELL = re.compile(r"((?:\([^\s*()]+)*+)\*((?:[^\s*()]*\))*+)")
_TABS = re.compile(r"(?: *+\t)++ *| {2,}")
_WRAPPERS = ("TOP", "ROOT", "S1")


class _BadRowError(Exception):
    def __init__(self, row: int, cause: str) -> None:
        self.row, self.cause = row, cause


def _ranges(column: Sequence[str]) -> list[Range]:
    """The brackets of a column, each after those inside it."""
    ranges: list[Range] = []
    opened: list[tuple[str, int]] = []
    for row, cell in enumerate(column):
        if cell == "*":
            continue
        if not (match := _CELL.fullmatch(cell)):
            raise _BadRowError(row, f"expected brackets such as (A0* or *), found {cell[:30]!r}")
        opened += [(label, row) for label in match[1].split("(")[1:]]
        if len(opened) >= MAX_DEPTH:
            raise _BadRowError(row, f"the brackets are deeper than the limit of {MAX_DEPTH}")
        for _ in range(match[2].count(")")):
            if not opened:
                raise _BadRowError(row, "a closing bracket has no opening one")
            ranges.append((*opened.pop(), row + 1))
    if opened:
        raise _BadRowError(opened[-1][1], f"the bracket {opened[-1][0][:30]!r} is never closed")
    return ranges


def _is_brackets(column: Sequence[str]) -> bool:
    """Most cells decide, so that one slip is reported on its own line."""
    return 2 * sum("*" in cell for cell in column) >= len(column) and "-" not in column


def _tree(columns: Sequence[Sequence[str]], words: Sequence[str], tags: Sequence[str]) -> Tree | None:
    """The full parse, which the shared task's files put among columns of chunks, clauses and names."""
    parses = [
        ranges
        for ranges in (_ranges(column) for column in columns if _is_brackets(column))
        if ranges and ranges[-1][1:] == (0, len(words))
        if len(columns) == 1 or parse_label(ranges[-1][0]).category in (*PHRASE_TYPES, *_WRAPPERS)
    ]
    if not parses:
        return None
    nodes: list[Tree] = []
    for label, first, last in max(parses, key=len):
        nodes += [Tree(tags[row], row, row + 1, (), words[row]) for row in range(nodes[-1].end if nodes else 0, last)]
        children = []
        while nodes and nodes[-1].start >= first:
            children.append(nodes.pop())
        wrapper = label in _WRAPPERS and len(children) == 1
        nodes.append(children[0] if wrapper else Tree(label, first, last, tuple(children[::-1])))
    return nodes[0]


def _frame(sentence: Sentence, target: int, column: Sequence[str]) -> Frame:
    ranges = sorted(_ranges(column), key=lambda found: found[1])
    verbs = [found for found in ranges if found[0] == "V"]
    verb = next((found for found in verbs if found[1] <= target < found[2]), None)
    if verbs and not verb:
        raise _BadRowError(target, "this target verb is not the V of its proposition's column")
    arguments = (
        Argument("C-V" if found[0] == "V" else long_role(found[0]), *sentence.span(*found[1:]))
        for found in ranges
        if found is not verb
    )
    return Frame(sentence.span(*verb[1:]) if verb else sentence.span(target, target + 1), tuple(arguments))


def _sentence(lines: Sequence[str]) -> Sentence:
    rows = [_TABS.split(line) if "\t" in line else line.split() for line in lines]
    for row, cells in enumerate(rows):
        if len(cells) != len(rows[0]):
            raise _BadRowError(row, f"the line has {len(cells)} columns, but its sentence's first has {len(rows[0])}")
    columns = list(zip(*rows, strict=True))
    at = len(columns) - 1
    while at > 0 and _is_brackets(columns[at]):
        at -= 1
    if at == 0:
        raise _BadRowError(
            0, "expected a column of words, then one of target verbs; paste the words before a props file"
        )
    targets = [row for row, cell in enumerate(columns[at]) if cell != "-"]
    propositions = columns[at + 1 :]
    if len(targets) != len(propositions):
        cause = f"column {at + 1} marks {len(targets)} target verbs, but {len(propositions)} proposition columns follow"
        raise _BadRowError(0, cause)
    words = [unescape(word) for word in columns[0]]
    tagged = at > 1 and not _is_brackets(columns[1])
    tags = columns[1] if tagged else ("_",) * len(words)
    tree = _tree(columns[1 + tagged : at], words, ["X" if tag == "_" else tag for tag in tags])
    plain = Sentence.from_words(words, [None if tag == "_" else parse_label(tag).category for tag in tags])
    frames = tuple(_frame(plain, *pair) for pair in zip(targets, propositions, strict=True))
    return Sentence(plain.text, plain.words, tree, frames, predicates_given=True)


def read(lines: Iterable[str], source: str) -> Iterator[Sentence]:
    for block in blocks(lines):
        try:
            sentence = _sentence([line for _, line in block])
        except _BadRowError as error:
            raise InputError(source, block[error.row][0], error.cause) from None
        yield sentence


def _column(ranges: Iterable[Range], length: int) -> list[str]:
    """Brackets for ranges that are listed with each after those inside it."""
    cells = ["*"] * length
    for label, first, last in ranges:
        cells[first] = f"({label}{cells[first]}"
        cells[last - 1] += ")"
    return cells


def _unwritable(sentence: Sentence, cause: str) -> SrlError:
    return SrlError(f"CoNLL-2005 cannot hold {cause}, as in {sentence.text[:60]!r}; use --format jsonl")


def _propositions(sentence: Sentence) -> list[list[str]]:
    length = len(sentence.words)
    targets = ["-"] * length
    columns = [targets]
    for frame in sorted(sentence.frames, key=lambda frame: frame.predicate.start):
        first, last = sentence.word_range(frame.predicate)
        if targets[first] != "-":
            raise _unwritable(sentence, "two frames of one word")
        target = joined(frame.predicate.text)
        targets[first] = "_" if target == "-" or "*" in target else target
        ranges = [("V", first, last), *((short_role(a.role), *sentence.word_range(a)) for a in frame.arguments)]
        ranges.sort(key=lambda found: (found[2], -found[1]))
        if any(a[1] < b[1] < a[2] < b[2] for a in ranges for b in ranges):
            raise _unwritable(sentence, "arguments that cross")
        columns.append(_column(ranges, length))
    return columns


def _block(columns: Sequence[Sequence[str]]) -> str:
    return "\n".join(map("\t".join, zip(*columns, strict=True))) + "\n\n"


def dumps_props(sentence: Sentence) -> str:
    """The target and proposition columns alone: the file that the shared task's srl-eval.pl reads."""
    return _block(_propositions(sentence)) if sentence.words else "-\n\n"


def dumps(sentence: Sentence) -> str:
    if not sentence.words:  # a block needs a line, and blocks must stay in step with the input
        return "_\t_\t*\t-\n\n"
    nodes = [node for node in sentence.tree.nodes() if node.end > node.start] if sentence.tree else []
    tags = [node.label for node in nodes if node.word is not None] or [word.pos or "_" for word in sentence.words]
    phrases = [(node.label, node.start, node.end) for node in reversed(nodes) if node.word is None]
    tree = _column(phrases or [("TOP", 0, 1)] * len(nodes), len(tags))
    tags = ["PUNCT" if "*" in tag else joined(tag) for tag in tags]
    return _block([[joined(word.text) for word in sentence.words], tags, tree, *_propositions(sentence)])
