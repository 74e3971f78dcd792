"""The features of Pham et al. 2015, for each candidate argument of a predicate."""

from typing import NamedTuple

from srl_neural.core.normalise import normalise
from srl_neural.core.tree import Tree
from srl_neural.syntax.clusters import NO_CLUSTERS, UNKNOWN, WordClusters
from srl_neural.syntax.constituents import Extractor, TreeIndex, algorithm_1

PASSIVE_MARKERS = ("bị", "được")


class PredicateFeatures(NamedTuple):
    """What all candidates of a predicate share: the last fields of `Candidate`."""

    predicate: str
    predicate_cluster: int
    predicate_type: str
    voice: int
    subcategorisation: str


class Candidate(NamedTuple):
    """A constituent and its features. Words are normalised. The examples are for `nó` in `nó là con trai tôi`."""

    node: Tree
    phrase_type: str  # NP; a word's part of speech
    function_tag: str  # SUB, or ""
    path: str  # NP↑S↓VP↓V
    partial_path: str  # NP↑S
    distance: int  # 3, the steps of the path
    position: int  # 0 before the predicate, 1 after
    head_word: str  # the first word, as the paper defines it
    head_cluster: int
    predicate: str
    predicate_cluster: int
    predicate_type: str  # V
    voice: int  # 1 active, 0 passive
    subcategorisation: str  # VP(V,NP)


FEATURES = Candidate._fields[1:]


class TreeFeatures(TreeIndex):
    """The features of any predicate of one tree. What does not depend on the predicate is worked out once."""

    def __init__(self, tree: Tree, clusters: WordClusters, extract: Extractor = algorithm_1) -> None:
        super().__init__(tree, extract)
        self.clusters = clusters
        self.words = [normalise(leaf.word or "") for leaf in self.leaves]
        self._markers = {index for index, word in enumerate(self.words) if word in PASSIVE_MARKERS}
        self._first_markers: dict[int, int] = {}  # by the `id` of a phrase, as are the next two
        self._rules: dict[int, str] = {}
        self._heads: dict[int, tuple[str, int]] = {}

    def _is_passive(self, down: list[Tree]) -> bool:
        """Whether `bị` or `được` governs the predicate, directly or over a clause with the agent."""
        clauses = 0
        for node in down[-2::-1] if self._markers else ():
            clauses += node.category == "S"
            if node.category not in ("VP", "S", "SBAR") or clauses > 1:
                return False
            if id(node) not in self._first_markers:
                markers = (child.start for child in self.parts(node) if child.word and child.start in self._markers)
                self._first_markers[id(node)] = next(markers, node.end)
            if self._first_markers[id(node)] < down[-1].start:
                return True
        return False

    def predicate(self, down: list[Tree], first: int, last: int) -> PredicateFeatures:
        """`down` is `chain_to(first)`."""
        predicate = " ".join(self.words[first:last])
        cluster = self.clusters.cluster(predicate)
        if cluster == UNKNOWN and last > first + 1:  # a verb and its particle
            cluster = self.clusters.cluster(self.words[first])
        parent = down[-2:][0]
        if id(parent) not in self._rules:
            self._rules[id(parent)] = f"{parent.category}({','.join([c.category for c in self.parts(parent)])})"
        voice = int(not self._is_passive(down))
        return PredicateFeatures(predicate, cluster, down[-1].category, voice, self._rules[id(parent)])

    def _head(self, node: Tree) -> tuple[str, int]:
        if id(node) not in self._heads:
            leaf = node
            while leaf.children and (children := self.parts(leaf)):
                leaf = children[0]
            word = normalise(leaf.word or "")
            self._heads[id(node)] = word, self.clusters.cluster(word)
        return self._heads[id(node)]

    def candidates(self, first: int, last: int, reach: int | None = None) -> list[Candidate]:
        """The nearest `reach` candidates on each side of the predicate, from left to right."""
        down = self.chain_to(first)
        shared = self.predicate(down, first, last)
        return [
            Candidate._make(
                (node, node.category, node.function, path, partial, steps, side, *self._head(node), *shared)
            )
            for side, found in enumerate(self.around(down, first, last, reach))
            for node, path, partial, steps in found
        ]


def candidates(
    tree: Tree, first: int, last: int, clusters: WordClusters | None = None, extract: Extractor = algorithm_1
) -> list[Candidate]:
    """The candidates for the predicate over the words `first` to `last` (exclusive), from left to right.

    Paths lead to the predicate's first word. Without `clusters`, every word is in the unknown cluster.
    """
    return TreeFeatures(tree, clusters or NO_CLUSTERS, extract).candidates(first, last)
