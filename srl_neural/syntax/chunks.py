"""A predicate's constituents as a sequence of units with features, for a tagger."""

from collections.abc import Iterator
from functools import partial
from typing import Literal, NamedTuple

from srl_neural.core.normalise import normalise
from srl_neural.core.tree import Tree
from srl_neural.syntax.clusters import WordClusters
from srl_neural.syntax.constituents import Chain, algorithm_1, parts, trimmed
from srl_neural.syntax.features import candidates

Granularity = Literal["constituents", "pieces", "words"]
"""Algorithm 1's constituents; their children, for arguments that cut one; or their words."""

Group = Literal["constituents", "function_tags", "clusters"]

# Each feature with the groups that it draws on. A model without a group has none of that group's features.
FEATURES: dict[str, tuple[Group, ...]] = {
    "offset": (),
    "predicate": (),
    "predicate_type": (),
    "predicate_cluster": ("clusters",),
    "voice": ("constituents",),
    "subcategorisation": ("constituents",),
    "phrase_type": ("constituents",),
    "function_tag": ("constituents", "function_tags"),
    "path": ("constituents",),
    "partial_path": ("constituents",),
    "distance": ("constituents",),
    "children": ("constituents",),
    "length": ("constituents",),
    "opening_word": ("constituents",),
    "place": ("constituents",),
    "own_type": (),
    "own_function_tag": ("constituents", "function_tags"),
    "first_word": (),
    "first_tag": (),
    "first_cluster": ("clusters",),
    "head_word": (),
    "head_cluster": ("clusters",),
    "last_word": (),
    "type_and_side": ("constituents", "function_tags"),
    "word_and_side": (),
    "predicate_and_type": ("constituents",),
}
WORD_FEATURES = ("predicate", "first_word", "head_word", "last_word")


class Chunks(NamedTuple):
    ranges: list[tuple[int, int]]  # the words of each unit, left to right
    rows: list[tuple[str | int, ...]]  # the FEATURES of each unit
    verb: int  # the unit that is the predicate


def _head(node: Tree) -> Tree:
    """The lexical head; of a preposition phrase, that of its object, as the preposition is the first word."""
    while node.children and (children := parts(node)):
        node = children[-1] if node.category == "PP" else next((c for c in children if c.is_head), children[0])
    return node


def _split(node: Tree, granularity: Granularity) -> Iterator[Tree]:
    children = parts(node) if granularity != "constituents" else []
    if not children:
        yield node
    elif granularity == "words" or len(children) == 1:
        for child in children:
            yield from _split(child, granularity)
    else:
        yield from map(trimmed, children)


def _nearest(tree: Tree, first: int, last: int, *, reach: int) -> Iterator[Chain]:
    chains = list(algorithm_1(tree, first, last))
    before = sum(chain[-1].start < first for chain in chains) if len(chains) > reach else reach
    return iter(chains[max(before - reach, 0) : before + reach])


class Chunker:
    """Cuts one tree for any of its predicates. What does not depend on the predicate is worked out once."""

    def __init__(self, tree: Tree, clusters: WordClusters, granularity: Granularity) -> None:
        self.tree, self.clusters, self.granularity = tree, clusters, granularity
        leaves = tree.leaves()
        self.words = [normalise(leaf.word or "") for leaf in leaves]
        self.tags = [leaf.category for leaf in leaves]
        self._known: dict[tuple[str, int, int], list[tuple[tuple[int, int], tuple[str | int, ...]]]] = {}

    def _units(self, node: Tree) -> list[tuple[tuple[int, int], tuple[str | int, ...]]]:
        """The units of a constituent, each with its features from `children` to `last_word`."""
        key = (node.label, node.start, node.end)
        if key not in self._known:
            words, cluster = self.words, self.clusters.cluster
            children = " ".join([child.category for child in parts(node)[:3]])
            shared = children, (node.end - node.start).bit_length(), words[node.start]
            pieces = list(_split(node, self.granularity))
            self._known[key] = units = []
            for index, piece in enumerate(pieces):
                first, head = words[piece.start], words[min(_head(piece).start, piece.end - 1)]
                place = 2 * (index == 0) + (index == len(pieces) - 1)
                own = piece.category, piece.function, first, self.tags[piece.start], cluster(first), head, cluster(head)
                units.append(((piece.start, piece.end), (*shared, place, *own, words[piece.end - 1])))
        return self._known[key]

    def chunks(self, first: int, last: int, reach: int) -> Chunks | None:
        """The predicate over the words `first` to `last`, among at most `reach` units on each side, if it has any."""
        found = candidates(self.tree, first, last, self.clusters, partial(_nearest, reach=reach))
        if not found:
            return None
        c = found[0]
        frame = c.predicate, c.predicate_type, c.predicate_cluster, c.voice, c.subcategorisation
        before = sum(not c.position for c in found)
        ranges: list[tuple[int, int]] = []
        rows: list[tuple[str | int, ...]] = []
        for index in range(len(found) + 1):
            offset = index - before
            if offset:
                c = found[index - (offset > 0)]
                node, side = c.node, "<>"[c.position]
                syntax = c.phrase_type, c.function_tag, c.path, c.partial_path, min(c.distance, 12)
            else:
                node, side, syntax = Tree("Rel", first, last), "=", ("Rel", "", "", "", 0)
            shared = max(-6, min(offset, 6)), *frame, *syntax
            typed, governed = f"{side}{syntax[0]} {syntax[1]}", f"{side}{syntax[0]} {frame[0]}"
            for span, own in self._units(node):
                ranges.append(span)
                rows.append((*shared, *own, typed, side + self.words[span[0]], governed))
        verb = ranges.index((first, last))
        low = max(verb - reach, 0)
        return Chunks(ranges[low : verb + reach + 1], rows[low : verb + reach + 1], verb - low)
