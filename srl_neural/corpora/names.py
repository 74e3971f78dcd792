"""Put back the names that the PropBank export dropped, from the tagged treebank."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from srl_neural.core.normalise import text_key, unescape
from srl_neural.core.sentence import Argument, Frame, Sentence
from srl_neural.core.tree import Tree
from srl_neural.formats.column_trees import LOST_NAME

_MIN_WORDS = 2  # one word beside a name identifies no sentence


def lost_names(tree: Tree) -> list[Tree]:
    return [node for node in tree.nodes() if node.word == LOST_NAME]


@cache
def _key(word: str) -> str:
    """The export has no punctuation, even inside numbers; traces are not in the tagged treebank."""
    return "" if word.strip("_").startswith("*") else text_key(unescape(word))


class NameIndex:
    """The treebank's letters as one string, so that a clause is found however the two corpora divide it into words."""

    def __init__(self, tagged_lines: Iterable[str]) -> None:
        keys: list[str] = []
        self._names: dict[int, tuple[str, int]] = {}  # by where each starts: the name, and where it ends
        self._name_starts: dict[int, int] = {}  # by where each ends
        at = 0
        for line in tagged_lines:
            for token in line.split():
                word, _, tag = token.rpartition("/")
                keys.append(key := _key(word))
                if tag == "Np" and key:
                    self._names[at] = word, at + len(key)
                    self._name_starts[at + len(key)] = at
                at += len(key)
            keys.append("\n")
            at += 1
        self._text = "".join(keys)

    def _start(self, at: int, before: Sequence[str]) -> int | None:
        """Where a clause would start, if the stretches `before`, each followed by a name, end at `at`."""
        for stretch in reversed(before):
            if at not in self._name_starts:
                return None
            at = self._name_starts[at] - len(stretch)
        return at

    def _names_between(self, at: int, stretches: Sequence[str]) -> tuple[str, ...] | None:
        names = []
        for stretch in stretches[:-1]:
            if not self._text.startswith(stretch, at) or at + len(stretch) not in self._names:
                return None
            name, at = self._names[at + len(stretch)]
            names.append(name)
        return tuple(names) if self._text.startswith(stretches[-1], at) else None

    def names(self, tree: Tree) -> tuple[str, ...] | None:
        """The lost names of `tree` in order, if every place where its words occur gives the same ones."""
        if tree.end - tree.start < _MIN_WORDS:
            return None
        words = [node.word for node in tree.nodes() if node.word]
        stretches = "".join(" " if word == LOST_NAME else _key(word) for word in words).split(" ")
        anchor = max(stretches, key=len)
        before = stretches[: stretches.index(anchor)]
        found, at = set(), -1
        while anchor and (at := self._text.find(anchor, at + 1)) >= 0:
            if (start := self._start(at, before)) is not None and (names := self._names_between(start, stretches)):
                found.add(names)
        return found.pop() if len(found) == 1 else None


def _filled(node: Tree, start: int, names: Iterator[str]) -> Tree:
    if node.word == LOST_NAME:
        return Tree(node.label, start, start + 1, (), next(names))
    if node.word is not None:
        return node._replace(start=start, end=start + node.end - node.start)
    children, end = [], start
    for child in node.children:
        children.append(_filled(child, end, names))
        end = children[-1].end
    return Tree(node.label, start, end, tuple(children))


def _hosts(node: Tree, host: Tree) -> Iterator[Tree]:
    """For each lost name in order, the lowest phrase above it that has exported words."""
    if node.word == LOST_NAME:
        yield host
    for child in node.children:
        yield from _hosts(child, node if node.end > node.start else host)


def with_names(sentence: Sentence, names: Sequence[str]) -> Sentence | None:
    """Fill a proposition's lost names. A name joins the argument that holds its phrase; any other has an unknown role.

    None if a name would split the predicate.
    """
    assert sentence.tree is not None
    (frame,) = sentence.frames
    gaps = [name.start for name in lost_names(sentence.tree)]
    hosts = list(_hosts(sentence.tree, sentence.tree))
    whole = Sentence.from_tree(_filled(sentence.tree, 0, iter(names)))

    def moved(first: int, last: int) -> tuple[int, int]:
        return first + sum(gap <= first for gap in gaps), last + sum(gap < last for gap in gaps)

    first, last = sentence.word_range(frame.predicate)
    if any(first < gap < last for gap in gaps):
        return None
    predicate = whole.span(*moved(first, last))
    unknown = {gap + index for index, gap in enumerate(gaps)}
    arguments = []
    for argument in frame.arguments:
        first, last = sentence.word_range(argument)
        start, end = moved(first, last)
        for index, (gap, host) in enumerate(zip(gaps, hosts, strict=True)):
            if first <= host.start and host.end <= last:
                start, end = min(start, gap + index), max(end, gap + index + 1)
        unknown -= set(range(start, end))
        arguments.append(Argument(argument.role, *whole.span(start, end)))
    masked = tuple(whole.span(index, index + 1) for index in sorted(unknown))
    return replace(whole, frames=(Frame(predicate, tuple(arguments), masked),), predicates_given=True)
