"""The constituents that may be arguments of a predicate: Algorithm 1 of Pham et al. 2015, and 1-1 node mapping."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from operator import attrgetter

from srl_neural.core.labels import PUNCT
from srl_neural.core.normalise import spelling
from srl_neural.core.tree import Tree

Chain = tuple[Tree, ...]
"""Nodes from the top down, each the parent of the next."""

_VERB_GROUPS = ("VRD", "VCD", "VCP")
_START, _END = attrgetter("start"), attrgetter("end")


def is_punctuation(node: Tree) -> bool:
    """Brackets spelt LBKT and RBKT do not count, since the PropBank gives them roles; nor does the Penn tag `$`."""
    return node.word is not None and not node.word.isalpha() and node.category == PUNCT and node.label != "$"


def parts(node: Tree) -> list[Tree]:
    """The children that have words, less punctuation, with the 2023 release's verb groups opened as in 2009."""
    found = []
    for child in node.children:
        if child.word is None and child.label.startswith(_VERB_GROUPS):
            found += parts(child)
        elif child.end > child.start and (child.word is None or not is_punctuation(child)):
            found.append(child)
    return found


def _separates(node: Tree) -> bool:
    return node.end == node.start or (is_punctuation(node) and spelling(node.word or "") not in '()"')


def trimmed(node: Tree) -> Tree:
    """A node without traces, commas and full stops at its edges. Quotes and brackets come in pairs, so they stay."""
    children = node.children
    first, last = 0, len(children) - 1
    while first <= last and _separates(children[first]):
        first += 1
    if first > last:
        return node
    while _separates(children[last]):
        last -= 1
    left = trimmed(children[first])
    right = trimmed(children[last]) if first < last else left
    if left.start == node.start and right.end == node.end:
        return node
    kept = (left, *children[first + 1 : last], right) if first < last else (left,)
    return Tree(node.label, left.start, right.end, kept)


Parts = Callable[[Tree], list[Tree]]
Extractor = Callable[[Tree, Parts], Iterable[Chain]]
"""The candidates within a sister of the predicate or of one of its ancestors, each as a chain from that sister."""


def algorithm_1(sister: Tree, parts: Parts) -> list[Chain]:
    """The sister, or its children if they are phrases of one type and the first has a function tag of its own."""
    children = parts(sister)
    if len(children) > 1 and children[0].children and children[1].category == (category := children[0].category):
        function = children[0].function
        if all(child.category == category and child.function != function for child in children[1:]):
            return [(sister, child) for child in children]
    return [(sister,)]


def _descendants(chain: Chain, parts: Parts) -> Iterator[Chain]:
    children = parts(chain[-1])
    for child in children:
        if len(children) > 1:  # an only child has its parent's words
            yield (*chain, child)
        yield from _descendants((*chain, child), parts)


def node_mapping(sister: Tree, parts: Parts) -> list[Chain]:
    """Every node, the highest for each span of words. These candidates overlap."""
    return [(sister,), *_descendants((sister,), parts)]


Constituent = tuple[Tree, str, str, int]
"""A trimmed candidate with its path to the predicate's first word (NP↑S↓VP↓V), partial path (NP↑S) and distance (3)."""


class TreeIndex:
    """Finds the candidates of any predicate of one tree, in time that does not grow with the rest of the tree."""

    def __init__(self, tree: Tree, extract: Extractor = algorithm_1) -> None:
        self.tree, self.extract, self.leaves = tree, extract, tree.leaves()
        self._punctuation = {leaf.start for leaf in self.leaves if is_punctuation(leaf)}
        # By `id`, since hashing a node reads its whole subtree. Each node is kept alive, so its `id` stays its own.
        self._parts: dict[int, tuple[Tree, list[Tree]]] = {}
        self._within: dict[int, list[tuple[Tree, str, int]]] = {}

    def parts(self, node: Tree) -> list[Tree]:
        if (known := self._parts.get(id(node))) is None:
            known = self._parts[id(node)] = node, parts(node)
        return known[1]

    def trimmed(self, node: Tree) -> Tree:
        return trimmed(node) if node.start in self._punctuation or node.end - 1 in self._punctuation else node

    def chain_to(self, word: int) -> list[Tree]:
        """From the root down to a word, or to the phrase above it if it is punctuation."""
        chain = [node := self.tree]
        while node.children:
            children = self.parts(node)
            place = bisect_right(children, word, key=_END)
            if place == len(children) or children[place].start > word:
                break
            chain.append(node := children[place])
        return chain

    def _candidates_within(self, sister: Tree) -> list[tuple[Tree, str, int]]:
        """Each with its path up to the sister's parent, and that path's steps."""
        if (found := self._within.get(id(sister))) is None:
            found = self._within[id(sister)] = []
            for chain in self.extract(sister, self.parts):
                path = "↑".join([node.category for node in chain[::-1]]) if len(chain) > 1 else sister.category
                found.append((self.trimmed(chain[-1]), path + "↑", len(chain)))
        return found

    def _outward(self, down: list[Tree], edge: list[Tree], leftward: bool, word: int) -> Iterator[Constituent]:
        """The candidates beyond `word`, nearest first. `edge` leads to it, and `down` to the predicate's first word."""
        shared = len(down) if edge is down else sum(a is b for a, b in zip(down, edge, strict=False))
        descent, below = "", len(down)  # the path down from the node above `down[below]`
        for depth in reversed(range(len(edge))):
            parent = edge[depth]
            if parent.start == word if leftward else parent.end == word + 1:
                continue
            top = min(depth, shared - 1)  # the lowest common ancestor
            ascent = "↑".join([n.category for n in edge[top : depth + 1][::-1]]) if top < depth else parent.category
            while below > top + 1:
                below -= 1
                descent = f"↓{down[below].category}{descent}"
            steps = depth + len(down) - 2 * top - 1
            sisters = self.parts(parent)
            if leftward:
                places = range(bisect_right(sisters, word, key=_END) - 1, -1, -1)
            else:
                places = range(bisect_right(sisters, word, key=_START), len(sisters))
            for place in places:
                sister = sisters[place]
                within = self._candidates_within(sister) if sister.children else [(sister, sister.category + "↑", 1)]
                for node, start, own_steps in reversed(within) if leftward else within:
                    partial_path = start + ascent
                    yield node, partial_path + descent, partial_path, own_steps + steps

    def around(
        self, down: list[Tree], first: int, last: int, reach: int | None = None
    ) -> tuple[list[Constituent], list[Constituent]]:
        """The nearest `reach` candidates before and after the words `first` to `last` (exclusive), left to right.

        `down` is `chain_to(first)`.
        """
        to_last = down if last == first + 1 else self.chain_to(last - 1)
        before = list(islice(self._outward(down, down, True, first), reach))
        return before[::-1], list(islice(self._outward(down, to_last, False, last - 1), reach))


def constituents(tree: Tree, first: int, last: int) -> list[Tree]:
    """Algorithm 1's constituents for the predicate over the words `first` to `last` (exclusive), left to right."""
    index = TreeIndex(tree)
    return [node for side in index.around(index.chain_to(first), first, last) for node, *_ in side]
