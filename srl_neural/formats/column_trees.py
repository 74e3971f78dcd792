"""Rebuild the trees of the PropBank export, which drops names and empty subjects with their closing brackets.

The export's phrase and function-tag columns were derived before that loss, so they tell how many brackets are gone.
Roles are never consulted.
"""

from collections.abc import Sequence
from typing import NamedTuple

from srl_neural.core.labels import parse_label
from srl_neural.core.tree import Tree

LOST_NAME, EMPTY = "*NAME*", "*E*"
"""The words of the traces that stand for what the export dropped."""

_CLAUSES = ("S", "SQ", "SBAR")


class Row(NamedTuple):
    word: str
    pos: str
    predicate: str
    phrase: str  # the type of the word's parent; "" under a clause
    function: str  # the nearest function tag above the word, those of clauses aside
    opens: list[str]
    closes: int
    role: str


class _Open(NamedTuple):
    label: str
    phrase: str
    function: str
    children: list[Tree]


def _is_name(label: str) -> bool:
    return label[1:2] == "p"


def _own_function(label: str) -> str:
    category, function, _ = parse_label(label)
    return "" if category in _CLAUSES else function


class _Mender:
    def __init__(self) -> None:
        self.stack: list[_Open] = []
        self.position = 0

    def open(self, label: str) -> None:
        category = parse_label(label).category
        function = _own_function(label) or (self.stack[-1].function if self.stack else "")
        self.stack.append(_Open(label, "" if category in _CLAUSES else category, function, []))

    def close_to(self, depth: int) -> None:
        """Close brackets until `depth` are open. The root stays open until the words run out."""
        while len(self.stack) > max(depth, 1):
            tree = self.node(self.stack.pop())
            self.stack[-1].children.append(tree)

    def node(self, bracket: _Open) -> Tree:
        children = bracket.children or [Tree("-NONE-", self.position, self.position, (), EMPTY)]
        return Tree(bracket.label, children[0].start, children[-1].end, tuple(children))

    def add(self, row: Row) -> None:
        for index, label in enumerate(row.opens):
            ahead = row.opens[index + 1 :]
            if _is_name(label) and self.stack:
                self.stack[-1].children.append(Tree(label, self.position, self.position, (), LOST_NAME))
                if not (ahead and _is_name(ahead[0])):
                    self.close_to(self._depth_after_name(row, ahead))
                continue
            self.open(label)
            if self._is_empty(row, ahead):
                self.close_to(len(self.stack) - 1)
        # A trace that the export kept is a word with a role. The `_` keeps it one when the tree is read again.
        word = f"_{row.word}" if row.word.startswith("*") and row.word.strip("*") else row.word
        self.stack[-1].children.append(Tree(row.pos, self.position, self.position + 1, (), word))
        self.position += 1
        self.close_to(len(self.stack) - row.closes)

    def _is_empty(self, row: Row, ahead: Sequence[str]) -> bool:
        """Whether the bracket just opened held only a trace."""
        top = self.stack[-1]
        if top.phrase != "NP" or len(self.stack) == 1:
            return False
        if not ahead:
            return row.phrase not in ("NP", "UCP") and row.phrase == self.stack[-2].phrase
        following = next((label for label in ahead if label != "NP-H"), "NP")
        if parse_label(top.label).function != "SUB" or _is_name(following):
            return False
        if function := _own_function(following):
            return function != "SUB"
        under_subject = row.function == "SUB" != self.stack[-2].function
        return parse_label(following).category not in ("NP", "QP") and not under_subject

    def _depth_after_name(self, row: Row, ahead: Sequence[str]) -> int:
        """How many brackets stay open: the most that agree with what the columns say of the next word."""
        own = next(filter(None, map(_own_function, ahead)), "")
        category, function, _ = parse_label(ahead[0]) if ahead else ("", "", False)

        def fit(depth: int) -> tuple[bool, bool, int]:
            bracket = self.stack[depth - 1]
            same_function = bool(own) or bracket.function == row.function
            if not ahead:
                return bracket.phrase == row.phrase, same_function, depth
            if function in ("SUB", "PRD", "TPC") or category == "S":
                return not bracket.phrase, same_function, depth
            if function or category == "VP":
                has_words = any(child.end > child.start for child in bracket.children)
                inside_phrase = bracket.phrase == "NP" and has_words and not own and bool(row.function)
                return same_function, bracket.phrase in ("", "VP", "AP") or inside_phrase, depth
            return same_function, bracket.phrase != "PP", depth

        return max(range(1, len(self.stack) + 1), key=fit)


def mended_tree(rows: Sequence[Row]) -> Tree:
    mender = _Mender()
    for row in rows:
        mender.add(row)
    mender.close_to(1)
    return mender.node(mender.stack[0])
