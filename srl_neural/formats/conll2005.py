"""The columns of the CoNLL-2005 shared task: word, POS, tree, target verb, and one column for each proposition."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from operator import itemgetter

from srl_neural.core.iob import Range
from srl_neural.core.labels import PHRASE_TYPES, parse_label
from srl_neural.core.normalise import unescape
from srl_neural.core.roles import column_role
from srl_neural.core.sentence import Argument, Frame, Notation, Sentence, Span, Target
from srl_neural.core.tree import MAX_DEPTH, Tree, new_node
from srl_neural.formats import conll
from srl_neural.formats.conll import Column, RowError
from srl_neural.formats.conventions import Conventions
from srl_neural.formats.words import joined

Mark = tuple[int, str, str | None]
"""A target verb's row, lemma and sense."""

_NAME = "CoNLL-2005"
_CELL = re.compile(r"((?:\([^\s*()]+)*+)\*((?:[^\s*()]*\))*+)")
_WRAPPERS = ("TOP", "ROOT", "S1")


@lru_cache(maxsize=1 << 14)
def _brackets(cell: str) -> tuple[list[str], int] | None:
    """The labels that a cell opens, and how many brackets it closes."""
    match = _CELL.fullmatch(cell)
    return (match[1].split("(")[1:], match[2].count(")")) if match else None


def _ranges(column: Column) -> list[Range]:
    """The brackets of a column, each after those inside it."""
    ranges: list[Range] = []
    opened: list[tuple[str, int]] = []
    for row, cell in enumerate(column):
        if cell == "*":
            continue
        if not (brackets := _brackets(cell)):
            raise RowError(row, f"expected brackets such as (A0* or *), found {cell[:30]!r}")
        for label in brackets[0]:
            opened.append((label, row))
        if len(opened) >= MAX_DEPTH:
            raise RowError(row, f"the brackets are deeper than the limit of {MAX_DEPTH}")
        for _ in range(brackets[1]):
            if not opened:
                raise RowError(row, "a closing bracket has no opening one")
            label, first = opened.pop()
            ranges.append((label, first, row + 1))
    if opened:
        raise RowError(opened[-1][1], f"the bracket {opened[-1][0][:30]!r} is never closed")
    return ranges


def is_brackets(column: Column) -> bool:
    """Most cells decide, so that one slip is reported on its own line."""
    if "-" in column:
        return False
    return 2 * column.count("*") >= len(column) or 2 * len([cell for cell in column if "*" in cell]) >= len(column)


def _is_parse(column: Column) -> bool:
    ranges = _ranges(column)
    whole = bool(ranges) and ranges[-1][1:] == (0, len(column))
    return whole and parse_label(ranges[-1][0]).category in (*PHRASE_TYPES, *_WRAPPERS)


def _tree(columns: Sequence[Column], words: Column, tags: Sequence[str | None]) -> Tree | None:
    """The full parse, which the shared task's files put among columns of chunks, clauses and names."""
    parses = [column for column in columns if is_brackets(column) and (len(columns) == 1 or _is_parse(column))]
    if not parses:
        return None
    column = max(parses, key=lambda cells: "".join(cells).count("("))
    opened: list[tuple[str, int, list[Tree]]] = []  # each open phrase's label, first word and left sisters
    children: list[Tree] = []
    for row, (brackets, tag, word) in enumerate(zip(map(_brackets, column), tags, map(unescape, words), strict=True)):
        if not brackets:
            break
        for label in brackets[0]:
            opened.append((label, row, children))
            children = []
        if not brackets[1] <= len(opened) < MAX_DEPTH:
            break
        children.append(new_node((tag or "X", row, row + 1, (), word)))
        for _ in range(brackets[1]):
            label, first, sisters = opened.pop()
            is_wrapper = label in _WRAPPERS and len(children) == 1
            sisters.append(children[0] if is_wrapper else new_node((label, first, row + 1, tuple(children), None)))
            children = sisters
    else:
        if not opened and len(children) == 1 and column[0] != "*":
            return children[0]
    _ranges(column)  # names the fault, unless these are sound brackets that make no single tree
    return None


def _frame(sentence: Sentence, row: int, column: Column, conventions: Conventions) -> Frame:
    """The predicate is a `V` span. Any other piece of it is a `C-V` argument, and the target may be on that."""
    arguments: list[Argument] = []
    others = []  # where the `V` spans without the target are in `arguments`
    verb, on_piece = None, False
    for role, first, last in sorted(_ranges(column), key=itemgetter(1)):
        span, has_target = sentence.span(first, last), first <= row < last
        if role == "V" and has_target and not verb:
            verb = span
            continue
        if role == "V":
            others.append(len(arguments))
        on_piece |= has_target and role == "C-V"
        arguments.append(Argument("C-V" if role == "V" else conventions.role(role), *span))
    if others and not verb:
        if not on_piece:
            raise RowError(row, "this target verb is not the V of its proposition's column")
        verb = Span(*arguments.pop(others[0])[1:4])
    return Frame(verb or sentence.span(row, row + 1), tuple(arguments))


def labelled(
    words: Column,
    tags: Sequence[str | None],
    syntax: Sequence[Column],
    marks: Sequence[Mark],
    propositions: Sequence[Column],
    conventions: Conventions,
    *,
    tabs: bool,
    name: str | None = None,
) -> Sentence:
    """The sentence of a block whose trees and propositions are columns of brackets, as in CoNLL-2012 too."""
    plain = conventions.sentence(words, tags)
    frames, targets = [], []
    for (row, lemma, sense), column in zip(marks, propositions, strict=True):
        frames.append(frame := _frame(plain, row, column, conventions))
        targets.append(Target(frame.predicate.start, plain.words[row].start, lemma, sense))
    notation = Notation(tuple(targets), conventions.role_prefix, "\t" if tabs else " ")
    return Sentence(plain.text, plain.words, _tree(syntax, words, tags), tuple(frames), True, 0, name, {}, notation)


def _sentence(conventions: Conventions, lines: Sequence[str]) -> Sentence:
    columns = conll.split_columns(lines)
    at = len(columns) - 1
    while at > 0 and is_brackets(columns[at]):
        at -= 1
    if at == 0:
        raise RowError(0, "expected a column of words, then one of target verbs; paste the words before a props file")
    marks: list[Mark] = [(row, cell, None) for row, cell in enumerate(columns[at]) if cell != "-"]
    conll.check_propositions(len(marks), columns[at + 1 :], at + 1)
    tagged = at > 1 and not is_brackets(columns[1])
    tags = conll.optional(columns[1]) if tagged else [None] * len(lines)
    syntax = columns[1 + tagged : at]
    return labelled(columns[0], tags, syntax, marks, columns[at + 1 :], conventions, tabs="\t" in lines[0])


def read(lines: Iterable[str], source: str) -> Iterator[Sentence]:
    return conll.read_sentences(lines, source, partial(_sentence, Conventions()))


def _column(ranges: Iterable[Range], length: int) -> list[str]:
    """Brackets for ranges that are listed with each after those inside it."""
    cells = ["*"] * length
    for label, first, last in ranges:
        cells[first] = f"({label}{cells[first]}"
        cells[last - 1] += ")"
    return cells


def _propositions(sentence: Sentence) -> list[list[str]]:
    length, prefix = len(sentence.words), sentence.notation.role_prefix
    lemmas = ["-"] * length
    columns = [lemmas]
    for row, (frame, target) in conll.frames_by_target(sentence, _NAME).items():
        lemmas[row] = "_" if target.lemma == "-" or "*" in target.lemma else joined(target.lemma)
        ranges = [("V", *sentence.word_range(frame.predicate))]
        ranges += [(column_role(argument.role, prefix), *sentence.word_range(argument)) for argument in frame.arguments]
        if not any(role in ("V", "C-V") and first <= row < last for role, first, last in ranges):
            # A labeller missed the piece that the gold target is on. The official scorer needs the target there.
            ranges.append(("C-V", row, row + 1))
        ranges.sort(key=lambda found: (found[2], -found[1]))
        if any(a[1] < b[1] < a[2] < b[2] for a in ranges for b in ranges):
            raise conll.unwritable(_NAME, sentence, "arguments that cross")
        columns.append(_column(ranges, length))
    return columns


def _block(columns: Sequence[Sequence[str]], separator: str = "\t") -> str:
    return "\n".join(map(separator.join, zip(*columns, strict=True))) + "\n\n"


def dumps_props(sentence: Sentence) -> str:
    """The target and proposition columns alone: the file that the shared task's srl-eval.pl reads."""
    return _block(_propositions(sentence), sentence.notation.separator) if sentence.words else "-\n\n"


def dumps(sentence: Sentence) -> str:
    if not sentence.words:  # a block needs a line, and blocks must stay in step with the input
        return "_\t_\t*\t-\n\n"
    nodes = [node for node in sentence.tree.nodes() if node.end > node.start] if sentence.tree else []
    tags = [node.label for node in nodes if node.word is not None] or [word.pos or "_" for word in sentence.words]
    phrases = [(node.label, node.start, node.end) for node in reversed(nodes) if node.word is None]
    tree = _column(phrases or [("TOP", 0, 1)] * len(nodes), len(tags))
    tags = ["PUNCT" if "*" in tag else joined(tag) for tag in tags]
    return _block([[joined(word.text) for word in sentence.words], tags, tree, *_propositions(sentence)])
