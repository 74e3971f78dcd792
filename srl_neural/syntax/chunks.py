"""A predicate's constituents as a sequence of units with features, for a tagger."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from srl_neural.core.labels import parse_label
from srl_neural.core.tree import Tree
from srl_neural.syntax.clusters import WordClusters
from srl_neural.syntax.constituents import Constituent
from srl_neural.syntax.features import PredicateFeatures, TreeFeatures

Granularity = Literal["constituents", "pieces", "words"]
"""Algorithm 1's constituents; their children, for arguments that cut one; or their words."""

Group = Literal["constituents", "function_tags", "clusters"]

_MAX_OFFSET = 6
_MAX_DISTANCE = 12


# A unit's features come in four tables, by what they depend on, so that each is built and encoded only once.
# The first is `PredicateFeatures`.
class PathFeatures(NamedTuple):
    """How a unit's constituent stands to the predicate."""

    offset: int  # in constituents, negative before the predicate
    phrase_type: str
    function_tag: str
    path: str
    partial_path: str
    distance: int
    type_and_side: str  # <NP SUB


class ContentFeatures(NamedTuple):
    """What a unit holds, whatever the predicate. The first three describe its whole constituent."""

    children: str  # the categories of the first three
    length: int  # the bit length of the number of words
    opening_word: str
    place: int  # in the constituent: 2 first, 1 last, 3 both, 0 neither
    own_type: str
    own_function_tag: str
    first_word: str
    first_tag: str
    first_cluster: int
    head_word: str
    head_cluster: int
    last_word: str


class PairFeatures(NamedTuple):
    """Conjunctions, which a linear CRF cannot form by itself."""

    word_and_side: str  # >tới
    predicate_and_type: str  # >PP gửi


FEATURES = PredicateFeatures._fields + PathFeatures._fields + ContentFeatures._fields + PairFeatures._fields
WORD_FEATURES = ("predicate", "first_word", "head_word", "last_word")  # these also have skip-gram vectors

_FUNCTION_TAGS = {"function_tag", "own_function_tag", "type_and_side"}
GROUPS: dict[Group, set[str]] = {
    "clusters": {"predicate_cluster", "first_cluster", "head_cluster"},
    "function_tags": _FUNCTION_TAGS,
    "constituents": _FUNCTION_TAGS
    | {"voice", "subcategorisation", "phrase_type", "path", "partial_path", "distance", "predicate_and_type"}
    | {"children", "length", "opening_word", "place"},
}
"""The features that an ablation leaves out with each group."""


Values = tuple[str | int, ...]
"""The fields of one of the tables above. The garbage collector skips plain tuples, but not named ones."""


class Chunks(NamedTuple):
    """One predicate's units, left to right. Each list has one entry a unit."""

    ranges: list[tuple[int, int]]  # of words
    verb: int  # the unit that is the predicate
    predicate: PredicateFeatures
    paths: list[PathFeatures]
    contents: list[Values]  # ContentFeatures
    pairs: list[Values]  # PairFeatures

    def features(self, unit: int) -> dict[str, str | int]:
        values = self.predicate + self.paths[unit] + self.contents[unit] + self.pairs[unit]
        return dict(zip(FEATURES, values, strict=True))


@lru_cache(maxsize=1 << 15)
def _path_features(offset: int, label: str, path: str, partial_path: str, distance: int) -> PathFeatures:
    category, function, _ = parse_label(label)
    side = "<" if offset < 0 else ">" if offset else "="
    return PathFeatures(
        offset=offset,
        phrase_type=category,
        function_tag=function,
        path=path,
        partial_path=partial_path,
        distance=min(distance, _MAX_DISTANCE),
        type_and_side=f"{side}{category} {function}",
    )


class Chunker(TreeFeatures):
    """Cuts one tree into units, for any of its predicates."""

    def __init__(self, tree: Tree, clusters: WordClusters, granularity: Granularity) -> None:
        super().__init__(tree, clusters)
        self.granularity = granularity
        self._known: dict[tuple[str, int, int], tuple[tuple[tuple[int, int], Values], ...]] = {}

    def _lexical_head(self, node: Tree) -> int:
        """Of a preposition phrase, the head of its object, as the preposition is the first word."""
        while node.children and (children := self.parts(node)):
            if len(children) == 1 or node.category == "PP":
                node = children[-1]
            else:
                node = next((child for child in children if child.is_head), children[0])
        return node.start

    def _split(self, node: Tree) -> Iterator[Tree]:
        children = self.parts(node)
        if not children:
            yield node
        elif self.granularity == "words" or len(children) == 1:
            for child in children:
                yield from self._split(child)
        else:
            yield from map(self.trimmed, children)

    def _units(self, node: Tree) -> tuple[tuple[tuple[int, int], Values], ...]:
        """The words and the contents of each unit of a constituent."""
        words, cluster = self.words, self.clusters.cluster
        children, pieces, units = "", [node], []
        if node.children:
            children = " ".join([child.category for child in self.parts(node)[:3]])
            if self.granularity != "constituents":
                pieces = list(self._split(node))
        for piece in pieces:
            label, start, end = piece[:3]
            head = words[min(self._lexical_head(piece), end - 1)] if piece.children else words[start]
            category, function, _ = parse_label(label)
            content = ContentFeatures(
                children=children,
                length=(node.end - node.start).bit_length(),
                opening_word=words[node.start],
                place=2 * (piece is pieces[0]) + (piece is pieces[-1]),
                own_type=category,
                own_function_tag=function,
                first_word=words[start],
                first_tag=self.leaves[start].category,
                first_cluster=cluster(words[start]),
                head_word=head,
                head_cluster=cluster(head),
                last_word=words[end - 1],
            )
            units.append(((start, end), content[:]))
        return tuple(units)

    def chunks(self, first: int, last: int, reach: int) -> Chunks | None:
        """The predicate over the words `first` to `last`, among at most `reach` units on each side, if it has any."""
        down = self.chain_to(first)
        before, after = self.around(down, first, last, reach)
        if not before and not after:
            return None
        predicate, known = self.predicate(down, first, last), self._known
        ranges: list[tuple[int, int]] = []
        paths: list[PathFeatures] = []
        contents: list[Values] = []
        pairs: list[Values] = []
        own: Constituent = (Tree("Rel", first, last), "", "", 0)
        for offset, (node, path, partial_path, distance) in enumerate([*before, own, *after], -len(before)):
            if (units := known.get(key := node[:3])) is None:
                units = known[key] = self._units(node)
            if not offset:
                verb = len(ranges)
            side = "<" if offset < 0 else ">" if offset else "="
            clipped = -_MAX_OFFSET if offset < -_MAX_OFFSET else _MAX_OFFSET if offset > _MAX_OFFSET else offset
            path_features = _path_features(clipped, node.label, path, partial_path, distance)
            predicate_and_type = f"{side}{path_features.phrase_type} {predicate.predicate}"
            for span, content in units[-reach:] if offset < 0 else units[:reach]:
                word_and_side = side + self.words[span[0]]
                ranges.append(span)
                paths.append(path_features)
                contents.append(content)
                pairs.append((word_and_side, predicate_and_type))
        seen = slice(max(verb - reach, 0), verb + reach + 1)
        return Chunks(ranges[seen], verb - seen.start, predicate, paths[seen], contents[seen], pairs[seen])
