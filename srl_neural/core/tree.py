"""Constituency trees."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from srl_neural.core.labels import parse_label

MAX_DEPTH = 200
"""Readers refuse deeper trees, so code may recurse over one."""

_ESCAPES = str.maketrans({"(": "LBKT", ")": "RBKT", " ": "_"})


def with_brackets(word: str) -> str:
    """A word of a written tree with its own brackets back, also inside it, as in a URL."""
    return word.replace("LBKT", "(").replace("RBKT", ")")


class Tree(NamedTuple):
    """A node over the words `start` to `end` (exclusive) of its sentence.

    A leaf has a `word` and no children. A trace such as `*E*` is a leaf that covers no word, so its
    `start` equals its `end`. `label` is as the user wrote it; `category` and `function` are in the one scheme.
    """

    label: str
    start: int
    end: int
    children: tuple["Tree", ...] = ()
    word: str | None = None

    @property
    def category(self) -> str:
        return parse_label(self.label).category

    @property
    def function(self) -> str:
        return parse_label(self.label).function

    @property
    def is_head(self) -> bool:
        return parse_label(self.label).head

    def nodes(self) -> Iterator["Tree"]:
        """This node and all below it, each before its children, left to right."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack.extend(node.children[::-1])

    def leaves(self) -> list["Tree"]:
        """One leaf for each word, without the traces."""
        return [node for node in self.nodes() if node.word is not None and node.end > node.start]

    def __str__(self) -> str:
        if self.word is not None:
            return f"({self.label.translate(_ESCAPES)} {self.word.translate(_ESCAPES)})"
        return f"({self.label} {' '.join(map(str, self.children))})"


new_node: Callable[[tuple[Any, ...]], Tree] = partial(tuple.__new__, Tree)
"""A node from a tuple of all five fields, in half the time of `Tree(...)`, for the readers' inner loops."""
