"""Training examples for a text network: sentences with any of their layers, as gold labels or as a teacher's."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from srl_neural.core.labels import PUNCT
from srl_neural.core.sentence import Sentence
from srl_neural.core.tree import Tree
from srl_neural.models.nn.crf import tag_ids
from srl_neural.models.text.network import Indices, TextNetwork
from srl_neural.models.text.parser import MAX_WORDS, bracket_labels, span_index
from srl_neural.syntax.constituents import constituents
from srl_neural.syntax.predicates import find_predicates
from srl_neural.training.recipes.gold_tags import gold_tags

IGNORED = -100
_GUESS_WEIGHT = 0.1
CHUNK_TYPES = ("", "SUB", "DOB", "IOB", "PRD", "TMP", "LOC", "DIR", "PRP", "MNR", "NP", "VP", "PP", "S", "SBAR", "R")


class Target(NamedTuple):
    """What to learn about one predicate, whose words are `first` to `last` (exclusive)."""

    first: int
    last: int
    tags: NDArray[Any]  # gold IOB2 tags (words,), or a teacher's probabilities (words, tags)

    def as_probabilities(self, roles: int) -> "Target":
        """Gold tags in a teacher's form, so that one batch can hold both. An unknown tag counts as `O`."""
        return self._replace(tags=np.eye(1 + 2 * roles, dtype=np.float16)[self.tags.clip(min=0)])


@dataclass(slots=True)
class Example:
    """One sentence. A layer that is None or empty is not learned from it."""

    tokens: list[str]
    firsts: Indices  # the first token of each word
    tags: Indices  # the POS of each word
    start_weights: NDArray[np.float32]  # how far to trust, for each token, whether it starts a word
    predicate_tags: Indices | None = None  # IOB2
    phrases: Indices | None = None  # (2, phrases): the place of each in `all_spans`, and its label
    roles: list[Target] = field(default_factory=list)
    chunks: list[Target] = field(default_factory=list)  # Algorithm 1's constituents, which need no role labels
    vectors: NDArray[np.float16] | None = None  # a teacher's vector of each token


def well_formed(tags: NDArray[Any], roles: int) -> NDArray[Any]:
    """Turn each `I-` that continues nothing into a `B-`. `tags` are gold (words,) or soft (words, tags)."""
    if tags.ndim == 1:
        before = np.append(0, tags[:-1])
        return np.where((tags > roles) & (before != tags) & (before != tags - roles), tags - roles, tags)
    covered = tags[:, 1 : 1 + roles] + tags[:, 1 + roles :]
    inside = np.zeros_like(covered)
    np.minimum(tags[1:, 1 + roles :], covered[:-1], out=inside[1:])
    return np.concatenate([tags[:, :1], covered - inside, inside], 1)


def phrase_labels(sentences: Iterable[Sentence]) -> list[str]:
    counts = Counter(label for s in sentences if s.tree for label in bracket_labels(s.tree).values())
    return sorted({"S", *(label for label, count in counts.items() if count >= 8)}) if counts else []


def phrase_targets(tree: Tree, labels: dict[str, int]) -> Indices | None:
    length = tree.end
    if length > MAX_WORDS:
        return None
    targets = []
    for (first, last), chain in bracket_labels(tree).items():
        top = chain.partition("+")[0]  # a rare chain stands for its top phrase, if need be without its function
        label = labels.get(chain) or labels.get(top) or labels.get(top.partition("-")[0], IGNORED)
        targets.append((span_index(first, last - first, length), label))
    return np.array(targets, np.int64).reshape(-1, 2).T


def _chunk_targets(tree: Tree) -> list[Target]:
    targets = []
    for first, last in find_predicates(tree):
        ranges = [
            (
                CHUNK_TYPES.index(next(t for t in (n.function or n.category, n.category, "") if t in CHUNK_TYPES)),
                n.start,
                n.end,
            )
            for n in constituents(tree, first, last)
        ]
        targets.append(Target(first, last, tag_ids(ranges, tree.end, len(CHUNK_TYPES))))
    return targets


def bare_example(sentence: Sentence, tokens: list[str], firsts: Indices, network: TextNetwork) -> Example:
    """The words, POS and, if they are given, predicates of a segmented sentence."""
    known = network.pos_tags
    tags = [known.index(word.pos) if word.pos in known else IGNORED for word in sentence.words]
    example = Example(tokens, firsts, np.array(tags), np.ones(len(tokens), np.float32))
    if sentence.predicates_given:
        predicates = [(0, *sentence.word_range(frame.predicate)) for frame in sentence.frames]
        example.predicate_tags = tag_ids(predicates, len(firsts), 1)
    return example


def gold_targets(sentence: Sentence, roles: Sequence[str]) -> list[Target]:
    units = [(index, index + 1) for index in range(len(sentence.words))]
    return [Target(*sentence.word_range(f.predicate), gold_tags(sentence, f, units, roles)) for f in sentence.frames]


def gold_example(sentence: Sentence, network: TextNetwork) -> Example:
    tokens = network.tokeniser.cut(sentence)
    example = bare_example(sentence, tokens.texts, np.array(tokens.firsts), network)
    if sentence.tree:
        example.phrases = phrase_targets(sentence.tree, network.parser.ids)
        if network.tokeniser.language == "vi":  # Algorithm 1 and its predicates are Vietnamese
            example.chunks = _chunk_targets(sentence.tree)
    example.roles = gold_targets(sentence, network.roles)
    return example


def guessed_example(sentence: Sentence, network: TextNetwork) -> Example:
    """For gold frames over a model's words and POS: only the word edges that the frames fix count in full."""
    example = gold_example(sentence, network)
    example.tags[[word.pos != PUNCT for word in sentence.words]] = IGNORED
    edges = np.append(example.firsts, len(example.tokens))
    weights = np.full(len(example.tokens) + 1, _GUESS_WEIGHT, np.float32)
    for frame in sentence.frames:
        first, last = edges[list(sentence.word_range(frame.predicate))]
        weights[first : last + 1] = 1
        for argument in frame.arguments:
            weights[edges[list(sentence.word_range(argument))]] = 1
    example.start_weights = weights[:-1]
    return example
