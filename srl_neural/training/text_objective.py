"""What a text network learns from: sentences with any of their layers, as gold labels or as a teacher's."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from srl_neural.core.labels import WORD_TAGS
from srl_neural.core.sentence import Sentence
from srl_neural.core.tokens import word_tokens
from srl_neural.core.tree import Tree
from srl_neural.models.batching import padded, shuffled
from srl_neural.models.decoding import crf_loss, log_partition, tag_ids
from srl_neural.models.parser import MAX_WORDS, bracket_labels, span_index
from srl_neural.models.tagger import REACH
from srl_neural.models.text_network import Indices, TextNetwork, Views
from srl_neural.syntax.constituents import constituents
from srl_neural.syntax.predicates import find_predicates
from srl_neural.training.gold_tags import gold_tags

_IGNORED = -100
_CHUNK_TYPES = ("", "SUB", "DOB", "IOB", "PRD", "TMP", "LOC", "DIR", "PRP", "MNR", "NP", "VP", "PP", "S", "SBAR", "R")
_TYPICAL_LENGTH = 25  # losses are summed over a sentence and divided by this

Target = tuple[int, int, NDArray[Any]]
"""A predicate's first and last word, and for the words in its view either gold tags or a teacher's probabilities."""


@dataclass(slots=True)
class Example:
    """One sentence. A layer that is None or empty is not learned from it."""

    tokens: list[str]
    firsts: Indices  # the first token of each word
    tags: Indices
    marks: Indices | None = None  # the IOB2 tags of the predicates
    phrases: Indices | None = None  # (2, phrases): the place of each in `all_spans`, and its label
    roles: list[Target] = field(default_factory=list)
    chunks: list[Target] = field(default_factory=list)  # Algorithm 1's constituents, which need no role labels
    vectors: NDArray[np.float16] | None = None  # a teacher's vector of each token


def phrase_labels(sentences: Iterable[Sentence]) -> list[str]:
    counts = Counter(label for s in sentences if s.tree for label in bracket_labels(s.tree).values())
    return sorted({"S", *(label for label, count in counts.items() if count >= 8)})


def phrase_targets(tree: Tree, labels: dict[str, int]) -> Indices | None:
    length = tree.end
    if length > MAX_WORDS:
        return None
    targets = []
    for (first, last), chain in bracket_labels(tree).items():
        top = chain.partition("+")[0]  # a rare chain stands for its top phrase, if need be without its function
        label = labels.get(chain) or labels.get(top) or labels.get(top.partition("-")[0], _IGNORED)
        targets.append((span_index(first, last - first, length), label))
    return np.array(targets, np.int64).reshape(-1, 2).T


def _in_view(first: int, last: int, tags: Indices, roles: int) -> Target:
    tags = tags[max(first - REACH, 0) : last + REACH].copy()
    if tags[0] > roles:  # the edge of the view cut an argument
        tags[0] -= roles
    return first, last, tags


def _chunk_targets(tree: Tree) -> list[Target]:
    targets = []
    for first, last in find_predicates(tree):
        ranges = [
            (
                _CHUNK_TYPES.index(next(t for t in (n.function or n.category, n.category, "") if t in _CHUNK_TYPES)),
                n.start,
                n.end,
            )
            for n in constituents(tree, first, last)
        ]
        targets.append(_in_view(first, last, tag_ids(ranges, tree.end, len(_CHUNK_TYPES)), len(_CHUNK_TYPES)))
    return targets


def bare_example(sentence: Sentence) -> Example:
    """The words, POS and, if they are given, predicates of a segmented sentence."""
    tokens, firsts = word_tokens(sentence)
    tags = [WORD_TAGS.index(word.pos) if word.pos in WORD_TAGS else _IGNORED for word in sentence.words]
    example = Example(tokens, np.array(firsts), np.array(tags))
    if sentence.predicates_given:
        example.marks = tag_ids([(0, *sentence.word_range(f.predicate)) for f in sentence.frames], len(firsts), 1)
    return example


def gold_example(sentence: Sentence, network: TextNetwork) -> Example:
    example, roles = bare_example(sentence), network.roles
    if sentence.tree:
        example.phrases = phrase_targets(sentence.tree, network.parser.ids)
        example.chunks = _chunk_targets(sentence.tree)
    units = [(index, index + 1) for index in range(len(sentence.words))]
    for frame in sentence.frames:
        tags = gold_tags(sentence, frame, units, roles)
        example.roles.append(_in_view(*sentence.word_range(frame.predicate), tags, len(roles)))
    return example


def shuffled_batches(examples: Sequence[Example], budget: int, chance: random.Random) -> list[list[Example]]:
    return shuffled(examples, [len(example.tokens) for example in examples], budget, chance)


class TextObjective(nn.Module):
    """The network and the output layers that only training uses."""

    def __init__(self, network: TextNetwork, teacher_size: int = 1) -> None:
        super().__init__()
        self.network = network
        self.chunk_output = nn.Linear(network.tagger.layers.size, 1 + 2 * len(_CHUNK_TYPES))
        self.as_teacher = nn.Linear(network.encoder.size, teacher_size)

    def _tensor(self, array: NDArray[Any]) -> Tensor:
        return torch.as_tensor(array, device=self.network.device)

    def forward(self, batch: Sequence[Example]) -> Tensor:
        network = self.network
        tokens = network.encoder([example.tokens for example in batch])
        token_starts = accumulate((len(example.tokens) for example in batch), initial=0)
        firsts = np.concatenate([example.firsts + start for example, start in zip(batch, token_starts, strict=False)])
        starts = np.zeros(len(tokens), np.float32)
        starts[firsts] = 1
        start_scores = network.word_starts(tokens)[:, 0].float()
        loss = binary_cross_entropy_with_logits(start_scores, self._tensor(starts), reduction="sum")

        words = network.words(tokens, firsts)
        word_starts = np.array([0, *accumulate(len(example.firsts) for example in batch)])
        tags = np.concatenate([example.tags for example in batch])
        marks = np.concatenate([np.full(len(e.firsts), _IGNORED) if e.marks is None else e.marks for e in batch])
        loss = loss + 0.5 * cross_entropy(network.word_tags(words).float(), self._tensor(tags), reduction="sum")
        loss = loss + cross_entropy(network.predicates(words).float(), self._tensor(marks), reduction="sum")
        loss = loss + 0.5 * self._phrase_loss(batch, words, word_starts)
        loss = loss + self._tagging_loss([e.roles for e in batch], words, word_starts, network.tagger.output)
        loss = loss + 0.3 * self._tagging_loss([e.chunks for e in batch], words, word_starts, self.chunk_output)
        if taught := [example.vectors for example in batch if example.vectors is not None]:
            errors = self.as_teacher(tokens).float() - self._tensor(np.concatenate(taught))
            loss = loss + 2 * errors.square().mean(1).sum()
        return loss / (len(batch) * _TYPICAL_LENGTH)

    def _phrase_loss(self, batch: Sequence[Example], words: Tensor, word_starts: Indices) -> Tensor | float:
        stretches, labels = [], []
        for example, start in zip(batch, word_starts, strict=False):
            if example.phrases is not None:
                length = len(example.firsts)
                stretches.append((start, length))
                labels.append(np.zeros(length * (length + 1) // 2, np.int64))
                labels[-1][example.phrases[0]] = example.phrases[1]
        if not stretches:
            return 0.0
        return cross_entropy(
            self.network.parser(words, stretches), self._tensor(np.concatenate(labels)), reduction="sum"
        )

    def _tagging_loss(
        self, targets: Sequence[list[Target]], words: Tensor, word_starts: Indices, output: nn.Linear
    ) -> Tensor | float:
        rows = [(start + a, start + b) for own, start in zip(targets, word_starts, strict=False) for a, b, _ in own]
        if not rows:
            return 0.0
        first, last = np.array(rows).T
        units = self.network.units(words, Views.around(first, last, word_starts))
        scores: Tensor = self.network.tagger(*units, output)
        wanted = self._tensor(padded([tags for own in targets for _, _, tags in own]))
        if wanted.is_floating_point():  # the cross-entropy between the teacher's CRF and this one
            return log_partition(scores).sum() - (wanted * scores.masked_fill(units[2][..., None], 0)).sum()
        return crf_loss(scores, wanted).sum()
