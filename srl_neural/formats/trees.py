"""Bracketed trees, one a line or indented over many."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from srl_neural.core.errors import InputError
from srl_neural.core.labels import PHRASE_TYPES, WORD_TAGS, parse_label
from srl_neural.core.normalise import unescape
from srl_neural.core.sentence import Sentence
from srl_neural.core.tree import MAX_DEPTH, Tree

# A whole leaf is one token, which halves the work; a leaf that spans lines falls to the single brackets.
_TOKEN = re.compile(r"\(\s*([^\s()]++)\s++([^()]++)\)|([()])|([^\s()]+)")
_WRAPPER = re.compile(r"(</?s(?:\s[^<>()]*)?>)")
_TRACE = re.compile(r"\*(?:[A-Z0-9?]+\*)(?:-\d+)?")
_NEW_TREE = re.compile(r"\(\s*(?:S|SQ|TOP|ROOT)\b")
_ROOTS = ("", "TOP", "ROOT")


@dataclass(slots=True)
class _Bracket:
    line: int
    label: str = ""
    children: list[Tree] = field(default_factory=list)
    loose: list[str] = field(default_factory=list)


class _Builder:
    """Builds trees from tokens, keeping the brackets that are still open."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.open: list[_Bracket] = []
        self.words = 0

    def feed(self, text: str, line: int) -> Iterator[Tree]:
        for label, word, bracket, loose in _TOKEN.findall(text):
            if loose:
                self._add_loose(loose, line)
                continue
            if bracket != ")" and self.open and self.open[-1].loose:
                self._mend_loose(self.open[-1], line)
            if bracket == "(":
                if len(self.open) >= MAX_DEPTH:
                    raise InputError(self.source, line, f"the tree is deeper than the limit of {MAX_DEPTH} brackets")
                self.open.append(_Bracket(line))
                continue
            nodes = self._close(line) if bracket else [self._leaf(label, word)]
            if self.open:
                self.open[-1].children += nodes
            else:
                yield _unwrapped(nodes, self.words)
                self.words = 0

    def require_closed(self) -> None:
        if self.open:
            cause = f"the tree that starts here lacks {len(self.open)} closing bracket{'s' * (len(self.open) > 1)}"
            raise InputError(self.source, self.open[0].line, cause)

    def _leaf(self, label: str, word: str) -> Tree:
        word = " ".join(word.split())
        start = self.words
        if not (word[0] == "*" and _TRACE.fullmatch(word)) and label != "-NONE-":
            self.words += 1
        return Tree(label, start, self.words, (), unescape(word))

    def _add_loose(self, token: str, line: int) -> None:
        if not self.open:
            cause = f"{token[:30]!r} is outside any tree: a bracket closes too early, or this is not a tree"
            raise InputError(self.source, line, cause)
        bracket = self.open[-1]
        if bracket.label or bracket.children:
            bracket.loose.append(token)
        else:
            bracket.label = token

    def _mend_loose(self, bracket: _Bracket, line: int) -> None:
        """Mend the slips of the published treebank: a label that lost its brackets, or a stray `_`."""
        first, *rest = bracket.loose
        category = parse_label(first).category
        if rest and category in WORD_TAGS and first[0].isalpha():
            bracket.children.append(self._leaf(first, " ".join(rest)))
        elif rest or not (category in PHRASE_TYPES or first == "_"):
            cause = f"the word {' '.join(bracket.loose)[:30]!r} has no bracket and tag of its own"
            raise InputError(self.source, line, cause)
        bracket.loose.clear()

    def _close(self, line: int) -> list[Tree]:
        if not self.open:
            raise InputError(self.source, line, "a closing bracket has no opening one")
        bracket = self.open.pop()
        if not bracket.children:
            if not bracket.loose:
                raise InputError(self.source, bracket.line, f"the bracket {f'({bracket.label[:30]})'!r} holds no word")
            return [self._leaf(bracket.label, " ".join(bracket.loose))]
        if bracket.loose:
            self._mend_loose(bracket, line)
        children = bracket.children
        if not bracket.label:
            return children
        return [Tree(bracket.label, children[0].start, children[-1].end, tuple(children))]


def _unwrapped(nodes: list[Tree], words: int) -> Tree:
    tree = nodes[0] if len(nodes) == 1 else Tree("TOP", 0, words, tuple(nodes))
    while tree.label in _ROOTS and len(tree.children) == 1:
        tree = tree.children[0]
    return tree


def read_numbered(lines: Iterable[str], source: str) -> Iterator[tuple[int, Tree]]:
    """Yield each tree with the number of the line where it starts."""
    builder = _Builder(source)
    wrapped = False
    first, previous = 0, ""
    for number, line in enumerate(lines, 1):
        # With one tree a line, an unclosed tree must not swallow the next.
        if not wrapped and first == number - 1 and previous.rstrip().endswith(")") and _NEW_TREE.match(line):
            builder.require_closed()
        previous = line
        for index, part in enumerate(_WRAPPER.split(line)):
            if index % 2:
                builder.require_closed()
                wrapped = part[1] != "/"
                continue
            if not builder.open:
                first = number
            for tree in builder.feed(part, number):
                yield first, tree
                first = number
    builder.require_closed()


def read(lines: Iterable[str], source: str) -> Iterator[Sentence]:
    return (Sentence.from_tree(tree) for _, tree in read_numbered(lines, source))


def parse(text: str) -> Tree:
    """Read the one tree in a string."""
    trees = [tree for _, tree in read_numbered(text.splitlines(), "<tree>")]
    if len(trees) != 1:
        raise InputError("<tree>", None, f"expected one tree, found {len(trees)}")
    return trees[0]
