"""A span parser: a label for each span of words, then the best tree by CKY."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from srl_neural.core.sentence import Word
from srl_neural.core.tree import Tree

MAX_WORDS = 80
"""A longer sentence is parsed in parts, which become the children of one S. This also bounds a tree's depth."""


def bracket_labels(tree: Tree) -> dict[tuple[int, int], str]:
    """The phrases over each span of words, top first and in the one scheme, as in `SBAR-PRP+S`."""
    chains: dict[tuple[int, int], list[str]] = {}
    for node in tree.nodes():
        if node.children and node.end > node.start:
            label = f"{node.category}-{node.function}" if node.function else node.category
            chains.setdefault((node.start, node.end), []).append(label)
    return {span: "+".join(chain) for span, chain in chains.items()}


@lru_cache(maxsize=256)
def all_spans(length: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The first and the last word (inclusive) of every span, in the order in which the parser scores them."""
    first, last = np.triu_indices(length)
    return first, last


def span_index(first: int, width: int, length: int) -> int:
    """The place of a span in `all_spans(length)`."""
    return first * length - first * (first - 1) // 2 + width - 1


def best_splits(scores: NDArray[np.float32], length: int) -> NDArray[np.intp]:
    """CKY. `scores` is in the order of `all_spans`; the result [first, width] is the width of the left child."""
    first, last = all_spans(length)
    from_start = np.zeros((length + 1, length + 1), np.float32)  # [first, width]
    from_start[first, last - first + 1] = scores
    from_end = np.zeros_like(from_start)  # [end, width]
    from_end[1:, 1] = from_start[:-1, 1]
    splits = np.zeros(from_start.shape, np.intp)
    for width in range(2, length + 1):
        count = length - width + 1
        options = from_start[:count, 1:width] + from_end[width:, width - 1 : 0 : -1]
        splits[:count, width] = options.argmax(1) + 1
        from_start[:count, width] += options.max(1)
        from_end[width:, width] = from_start[:count, width]
    return splits


def _parts(words: Sequence[Word]) -> list[tuple[int, int]]:
    """Cut a long sentence into spans of at most MAX_WORDS, after a comma or the like where there is one."""
    parts, start = [], 0
    while len(words) - start > MAX_WORDS:
        ends = range(start + MAX_WORDS, start + MAX_WORDS // 2, -1)
        end = next((end for end in ends if words[end - 1].text in ",;:.!?"), ends[0])
        parts.append((start, end))
        start = end
    return [*parts, (start, len(words))]


class Parser(nn.Module):
    def __init__(self, input_size: int, size: int, labels: Sequence[str]) -> None:
        super().__init__()
        self.labels = ["", *labels]  # "" is no phrase
        self.ids = {label: index for index, label in enumerate(self.labels)}
        self.edges = nn.Linear(input_size, 4 * size)
        self.widths = nn.Embedding.from_pretrained(torch.zeros(16, size), freeze=False)
        self.output = nn.Linear(size, len(self.labels))

    def forward(self, words: Tensor, spans: Sequence[tuple[int, int]]) -> Tensor:
        """(spans, labels) for `all_spans` of each (start, length) span of `words`, one after another."""
        edges = np.concatenate([np.add(all_spans(length), start) for start, length in spans], 1)
        first, last = torch.as_tensor(edges, device=words.device)
        opens, closes = self.edges(words).chunk(2, -1)
        left, left_factor = opens.index_select(0, first).chunk(2, -1)
        right, right_factor = closes.index_select(0, last).chunk(2, -1)
        width = self.widths((last - first).clamp(max=15)).to(left.dtype)
        scores: Tensor = self.output(torch.addcmul(left + right + width, left_factor, right_factor).relu())
        return scores.float()

    def parse(self, vectors: Tensor, sentences: Sequence[tuple[int, Sequence[Word]]]) -> list[Tree]:
        """One tree for each sentence, given as the row of its first word in `vectors` and its words."""
        parts = [_parts(words) for _, words in sentences]
        spans = [(row + a, b - a) for (row, _), cuts in zip(sentences, parts, strict=True) for a, b in cuts]
        gains, labels = [], []
        for start in range(0, len(spans), 32):  # bounds the memory
            group = spans[start : start + 32]
            low, high = group[0][0], sum(group[-1])
            scores = self(vectors[low:high], [(row - low, length) for row, length in group])
            gains.append(scores[:, 1:].logsumexp(1) - scores[:, 0])  # the log odds of being a phrase at all
            labels.append(scores[:, 1:].argmax(1) + 1)
        bounds = np.cumsum([length * (length + 1) // 2 for _, length in spans])
        tables = zip(*(np.split(torch.cat(x).cpu().numpy(), bounds) for x in (gains, labels)), strict=True)
        trees = []
        for (_, words), cuts in zip(sentences, parts, strict=True):
            tops = tuple(self._tree(words, start, end, *next(tables)) for start, end in cuts)
            trees.append(tops[0] if len(tops) == 1 else Tree("S", 0, len(words), tops))
        return trees

    def _tree(
        self, words: Sequence[Word], start: int, end: int, gains: NDArray[np.float32], labels: NDArray[np.int64]
    ) -> Tree:
        length = end - start
        splits = best_splits(gains.clip(min=0), length)

        def build(first: int, width: int) -> tuple[Tree, ...]:
            at = start + first
            if width == 1:
                nodes: tuple[Tree, ...] = (
                    Tree(words[at].pos or "X", at, at + 1, (), "_".join(words[at].text.split())),
                )
            else:
                left = int(splits[first, width])
                nodes = build(first, left) + build(first + left, width - left)
            index = span_index(first, width, length)
            if gains[index] > 0 or width == length:
                for label in reversed(self.labels[labels[index]].split("+")):
                    nodes = (Tree(label, at, at + width, nodes),)
            return nodes

        return build(0, length)[0]
