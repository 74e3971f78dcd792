"""Bracketed trees, one a line or indented over many."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from srl_neural.core.errors import InputError
from srl_neural.core.normalise import unescape
from srl_neural.core.sentence import Sentence
from srl_neural.core.tree import MAX_DEPTH, Tree, new_node, with_brackets
from srl_neural.formats.conventions import Conventions

_WRAPPER = re.compile(r"(</?s(?:\s[^<>()]*)?>)")
_TRACE = re.compile(r"\*(?:[A-Z0-9?]+\*)(?:-\d+)?")
_WHOLE_SENTENCE = re.compile(r"\(\s*(?:\(|(?:S|SQ|S1|TOP|ROOT)\b)")
_ROOTS = ("", "TOP", "ROOT")
_NO_OPENING = "a closing bracket has no opening one"
_CLOSES_EARLY = "a phrase stands outside the tree before it: a bracket of that tree closes too early"


class _Parsed(NamedTuple):
    line: int
    tree: Tree
    words: list[str]  # as the file spells them
    tags: list[str]


class _BadPieceError(Exception):
    def __init__(self, cause: str, at: int = 0) -> None:
        self.cause, self.at = cause, at


def _stray(piece: str, words: str) -> _BadPieceError:
    cause = f"{words[:30]!r} has no bracket and tag of its own, or is outside any tree"
    return _BadPieceError(cause, piece.rfind(words))


@lru_cache(maxsize=1 << 16)
def _piece(piece: str) -> tuple[str, str | None, str | None, int]:
    """What follows a `(`: a phrase's label, or else a tag with its word, and then closing brackets.

    Returns the label, the leaf's word, that word as the file spells it unless it is a trace, and the phrases closed.
    """
    inside, closed, after = piece.partition(")")
    label, *syllables = inside.split() or [""]
    word = " ".join(syllables)
    if not closed:
        if word:
            raise _stray(piece, word)
        return label, None, None, 0
    if not word:
        raise _BadPieceError(f"the bracket {f'({label[:30]})'!r} holds no word")
    if loose := after.replace(")", " ").strip():
        raise _stray(piece, loose)
    if "BKT" in word:
        word = with_brackets(word)
    is_trace = label == "-NONE-" or (word[0] == "*" and _TRACE.fullmatch(word))
    return label, unescape(word), None if is_trace else word, after.count(")")


def _parse(text: str, source: str, line: int) -> list[_Parsed]:
    """The trees of some whole lines, the first of which has the number `line`."""
    pieces = text.split("(")
    trees: list[_Parsed] = []
    opened: list[tuple[str, int, list[Tree]]] = []  # each open phrase's label, first word and left sisters
    children: list[Tree] = []
    words: list[str] = []
    tags: list[str] = []
    count = index = root = 0  # the words so far; the piece at hand; the first piece of this tree, which is at `line`
    try:
        if before := pieces[0].strip():
            raise _BadPieceError(_NO_OPENING) if before[0] == ")" else _stray(before, before)
        for index in range(1, len(pieces)):
            label, word, spelled, closes = _piece(pieces[index])
            if word is None:
                opened.append((label, count, children))
                children = []
                if len(opened) > MAX_DEPTH:
                    raise _BadPieceError(f"the tree is deeper than the limit of {MAX_DEPTH} brackets")
                continue
            if spelled:
                children.append(new_node((label, count, count + 1, (), word)))
                words.append(spelled)
                tags.append(label)
                count += 1
            else:
                children.append(Tree(label, count, count, (), word))
            while closes:
                if not opened:
                    raise _BadPieceError(_NO_OPENING, pieces[index].rfind(")"))
                label, start, sisters = opened.pop()
                if label:
                    sisters.append(new_node((label, start, count, tuple(children), None)))
                else:
                    sisters += children
                children = sisters
                closes -= 1
            if not opened:
                trees.append(_Parsed(line, _unwrapped(children, count), words, tags))
                if following := pieces[index + 1 : index + 3]:
                    if not _WHOLE_SENTENCE.match("(".join(["", *following])):
                        raise _BadPieceError(_CLOSES_EARLY, len(pieces[index]))
                    line += "".join(pieces[root : index + 1]).count("\n")
                    children, words, tags, count, root = [], [], [], 0, index + 1
    except _BadPieceError as error:
        line += "".join([*pieces[root:index], pieces[index][: error.at]]).count("\n")
        raise InputError(source, line, error.cause) from None
    if opened:
        cause = f"the tree that starts here lacks {len(opened)} closing bracket{'s' * (len(opened) > 1)}"
        raise InputError(source, line, cause)
    return trees


def _unwrapped(nodes: list[Tree], words: int) -> Tree:
    tree = nodes[0] if len(nodes) == 1 else Tree("TOP", 0, words, tuple(nodes))
    while tree.label in _ROOTS and len(tree.children) == 1:
        tree = tree.children[0]
    return tree


def _read(lines: Iterable[str], source: str) -> Iterator[_Parsed]:
    """Gathers lines until their brackets balance, and parses them together."""
    held: list[str] = []
    depth = first = 0
    wrapped = False  # between <s> and </s>
    margin: int | None = None  # the indent of the tree before, unless a blank line or a wrapper came since
    for number, line in enumerate(lines, 1):
        for part in _WRAPPER.split(line) if "<" in line else (line,):
            text = part.strip()
            if "<" in text and _WRAPPER.match(text):
                if held:
                    _parse("\n".join(held), source, first)  # fails, as the tree is still open
                wrapped, margin = text[1] != "/", None
                continue
            if not held:
                if not text:
                    margin = None
                    continue
                first, indent = number, part.find(text[0])
                continues = margin is not None and (wrapped or indent > margin)
                if continues and text[0] == "(" and not _WHOLE_SENTENCE.match(text):
                    raise InputError(source, number, _CLOSES_EARLY)
                margin = indent
            elif not wrapped and len(held) == 1 and held[0][-1] == ")" and _WHOLE_SENTENCE.match(part):
                _parse(held[0], source, first)  # with one tree a line, an unclosed tree must not swallow the next
            held.append(text)
            depth += text.count("(") - text.count(")")
            if not 0 < depth <= MAX_DEPTH:
                yield from _parse("\n".join(held), source, first)
                held = []
    _parse("\n".join(held), source, first)


def read_numbered(lines: Iterable[str], source: str) -> Iterator[tuple[int, Tree]]:
    """Yield each tree with the number of the line where it starts."""
    return ((parsed.line, parsed.tree) for parsed in _read(lines, source))


def read(lines: Iterable[str], source: str) -> Iterator[Sentence]:
    conventions = Conventions()
    return (conventions.sentence(words, tags, tree) for _, tree, words, tags in _read(lines, source))


def parse(text: str) -> Tree:
    """Read the one tree in a string."""
    trees = [tree for _, tree in read_numbered(text.splitlines(), "<tree>")]
    if len(trees) != 1:
        raise InputError("<tree>", None, f"expected one tree, found {len(trees)}")
    return trees[0]
