"""The features of Pham et al. 2015, for each candidate argument of a predicate."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from srl_neural.core.normalise import normalise
from srl_neural.core.tree import Tree
from srl_neural.syntax.clusters import UNKNOWN, WordClusters
from srl_neural.syntax.constituents import Chain, algorithm_1, parts, trimmed

Extractor = Callable[[Tree, int, int], Iterator[Chain]]

PASSIVE_MARKERS = ("bị", "được")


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


def _chain_to(tree: Tree, word: int) -> Chain:
    chain = [tree]
    while below := [child for child in parts(chain[-1]) if child.start <= word < child.end]:
        chain += below
    return tuple(chain)


def _words(node: Tree, first: int, last: int) -> Iterator[str]:
    if node.word is not None:
        yield node.word
    for child in node.children:
        if max(child.start, first) < min(child.end, last):
            yield from _words(child, first, last)


def _first_word(node: Tree) -> str:
    while node.children and (children := parts(node)):
        node = children[0]
    return normalise(node.word or "")


def _is_passive(chain: Chain) -> bool:
    """Whether `bị` or `được` governs the predicate, directly or over a clause with the agent."""
    clauses = 0
    for node in chain[-2::-1]:
        clauses += node.category == "S"
        if node.category not in ("VP", "S", "SBAR") or clauses > 1:
            return False
        before = [child for child in parts(node) if child.end <= chain[-1].start]
        if any(normalise(child.word or "") in PASSIVE_MARKERS for child in before):
            return True
    return False


def candidates(
    tree: Tree, first: int, last: int, clusters: WordClusters | None = None, extract: Extractor = algorithm_1
) -> list[Candidate]:
    """The candidates for the predicate over the words `first` to `last` (exclusive), from left to right.

    Paths lead to the predicate's first word. Without `clusters`, every word is in the unknown cluster.
    """
    down = _chain_to(tree, first)
    down_labels = [node.category for node in down]
    words = [normalise(word) for word in _words(tree, first, last)]
    predicate = " ".join(words)
    predicate_cluster = clusters.cluster(predicate) if clusters else UNKNOWN
    if clusters and predicate_cluster == UNKNOWN and words:  # a verb and its particle
        predicate_cluster = clusters.cluster(words[0])
    parent = down[-2:][0]
    subcategorisation = f"{parent.category}({','.join(child.category for child in parts(parent))})"
    shared = predicate, predicate_cluster, down_labels[-1], int(not _is_passive(down)), subcategorisation

    found = []
    for chain in extract(tree, first, last):
        common = 1
        while common < min(len(chain), len(down)) and chain[common] is down[common]:
            common += 1
        node = trimmed(chain[-1])
        partial_path = "↑".join(step.category for step in reversed(chain[common - 1 :]))
        path = "↓".join([partial_path, *down_labels[common:]])
        distance = len(chain) + len(down) - 2 * common
        head = _first_word(node)
        own = (
            path,
            partial_path,
            distance,
            int(node.start >= last),
            head,
            clusters.cluster(head) if clusters else UNKNOWN,
        )
        found.append(Candidate(node, node.category, node.function, *own, *shared))
    return found
