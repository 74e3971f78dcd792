"""The constituents that may be arguments of a predicate: Algorithm 1 of Pham et al. 2015, and 1-1 node mapping."""

from collections.abc import Iterator

from srl_neural.core.labels import PUNCT
from srl_neural.core.normalise import spelling
from srl_neural.core.tree import Tree

Chain = tuple[Tree, ...]
"""Nodes from the root down, each the parent of the next."""

_VERB_GROUPS = ("VRD", "VCD", "VCP")


def is_punctuation(node: Tree) -> bool:
    """The PropBank export spells brackets as the words LBKT and RBKT and gives them roles, so those are not."""
    return node.word is not None and node.category == PUNCT and not node.word.isalpha()


def parts(node: Tree) -> list[Tree]:
    """The children that have words, less punctuation, with the 2023 release's verb groups opened as in 2009."""
    found = []
    for child in node.children:
        if child.label.startswith(_VERB_GROUPS) and child.children:
            found += parts(child)
        elif child.end > child.start and not is_punctuation(child):
            found.append(child)
    return found


def _separates(node: Tree) -> bool:
    return node.end == node.start or (is_punctuation(node) and spelling(node.word or "") not in '()"')


def trimmed(node: Tree) -> Tree:
    """A node without traces, commas and full stops at its edges. Quotes and brackets come in pairs, so they stay."""
    if not node.children:
        return node
    kept = [index for index, child in enumerate(node.children) if not _separates(child)]
    if not kept:
        return node
    children = list(node.children[kept[0] : kept[-1] + 1])
    for edge in {0, len(children) - 1}:
        children[edge] = trimmed(children[edge])
    start, end = children[0].start, children[-1].end
    return node if (start, end) == (node.start, node.end) else Tree(node.label, start, end, tuple(children))


def _is_series(children: list[Tree]) -> bool:
    """Algorithm 1's test: phrases of one type, where the later ones differ from the first in function."""
    if len(children) < 2 or not children[0].children:
        return False
    category, function = children[0].category, children[0].function
    return all(child.category == category and child.function != function for child in children[1:])


def _sisters(chain: Chain, first: int, last: int) -> Iterator[Chain]:
    """The sisters of every node that holds a word of the predicate, from left to right."""
    for child in parts(chain[-1]):
        if child.start < last and first < child.end:
            yield from _sisters((*chain, child), first, last)
        else:
            yield (*chain, child)


def algorithm_1(tree: Tree, first: int, last: int) -> Iterator[Chain]:
    for chain in _sisters((tree,), first, last):
        children = parts(chain[-1])
        if _is_series(children):
            yield from ((*chain, child) for child in children)
        else:
            yield chain


def _descendants(chain: Chain) -> Iterator[Chain]:
    children = parts(chain[-1])
    for child in children:
        if len(children) > 1:  # an only child has its parent's words
            yield (*chain, child)
        yield from _descendants((*chain, child))


def node_mapping(tree: Tree, first: int, last: int) -> Iterator[Chain]:
    """Every node clear of the predicate, the highest for each stretch of words. These candidates overlap."""
    for chain in _sisters((tree,), first, last):
        yield chain
        yield from _descendants(chain)


def constituents(tree: Tree, first: int, last: int) -> list[Tree]:
    """Algorithm 1's constituents for the predicate over the words `first` to `last` (exclusive), left to right."""
    return [trimmed(chain[-1]) for chain in algorithm_1(tree, first, last)]
