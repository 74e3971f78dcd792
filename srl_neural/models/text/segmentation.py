"""The first half of labelling text: encode each sentence once, and find its words, POS and predicates."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from srl_neural.core.labels import PUNCT, WORD_TAGS
from srl_neural.core.sentence import Frame, Sentence, Span, Word
from srl_neural.core.tokens import tokenise, word_tokens
from srl_neural.models.nn.batching import by_length
from srl_neural.models.nn.devices import batch_budget
from srl_neural.models.text.network import Indices, TextNetwork

_TAGS = np.array(WORD_TAGS, dtype=object)
_PUNCT = WORD_TAGS.index(PUNCT)


class _Tokens(NamedTuple):
    texts: list[str]
    starts: list[int]  # offsets, empty where the user gave the words
    ends: list[int]
    firsts: list[int]  # the first token of each word that the user gave


class Analysis(NamedTuple):
    """Sentences with words and with predicates as empty frames, and the vectors behind them."""

    indices: list[int]  # the place of each sentence in the input
    sentences: list[Sentence]
    predicates: list[list[tuple[int, int]]]  # for each sentence, the words of each frame's predicate
    words: Tensor
    word_starts: Indices  # the row of each sentence's first word, and then the number of rows
    tokens: Tensor  # empty unless they were asked for
    word_edges: Indices  # the row of each word's first token, and then the number of rows


def _tokens(sentence: Sentence) -> _Tokens:
    if sentence.words:
        texts, firsts = word_tokens(sentence)
        return _Tokens(texts, [], [], firsts)
    return _Tokens(*tokenise(sentence.text), [])


def _impose(starts: Indices, sentence: Sentence, tokens: _Tokens) -> None:
    """Overrule the model's word starts where the user gave words, or predicates that must be words."""
    if tokens.firsts:
        starts[:] = False
        starts[tokens.firsts] = True
        return
    for frame in sentence.frames:
        first = bisect_right(tokens.ends, frame.predicate.start)
        last = bisect_left(tokens.starts, frame.predicate.end)
        starts[first:last] = False
        starts[first : first + 1] = starts[last : last + 1] = True


def _segment(
    network: TextNetwork, sentences: Sequence[Sentence], tokens: Sequence[_Tokens]
) -> tuple[Tensor, Indices, Tensor]:
    """For one batch: the tokens' vectors, whether each token starts a word, and the words' vectors."""
    vectors = network.encoder([own.texts for own in tokens])
    starts = (network.word_starts(vectors)[:, 0] > 0).cpu().numpy()
    bounds = pairwise(accumulate((len(own.texts) for own in tokens), initial=0))
    for sentence, own, (low, high) in zip(sentences, tokens, bounds, strict=True):
        if sentence.words or sentence.predicates_given:
            _impose(starts[low:high], sentence, own)
        starts[low] = True
    return vectors, starts, network.words(vectors, np.flatnonzero(starts))


def _words(text: str, tokens: _Tokens, edges: list[int], tags: list[str]) -> tuple[Word, ...]:
    """`edges` are the words' first tokens and the end, counted from the start of the analysis."""
    base, starts, ends = edges[0], tokens.starts, tokens.ends
    new = tuple.__new__  # twice as fast as the named tuple's own constructor, and this is the hottest loop
    return tuple([
        new(Word, (text[(start := starts[a - base]) : (end := ends[b - base - 1])], start, end, tag))
        for a, b, tag in zip(edges, edges[1:], tags, strict=False)
    ])  # fmt: skip


def _marked(marks: Indices, word_starts: Indices) -> list[list[tuple[int, int]]]:
    """Each sentence's predicates, from the IOB2 tags of all the words."""
    first = np.flatnonzero(marks == 1)
    closed = np.append(marks != 2, True)
    closed[word_starts] = True
    stops = np.flatnonzero(closed)
    last = stops[np.searchsorted(stops, first, side="right")]
    low = word_starts[np.searchsorted(word_starts, first, side="right") - 1]
    spans = list(zip((first - low).tolist(), (last - low).tolist(), strict=True))
    return [spans[a:b] for a, b in pairwise(np.searchsorted(first, word_starts).tolist())]


def _analysis(
    network: TextNetwork, sentences: Sequence[Sentence], tokens: Sequence[_Tokens], groups: list[list[int]], keep: bool
) -> Analysis:
    kept, flags, parts = [], [], []
    for group in groups:
        vectors, starts, words = _segment(network, [sentences[i] for i in group], [tokens[i] for i in group])
        kept.append(vectors if keep else torch.empty(0))
        flags.append(starts)
        parts.append(words)
    indices, words = [index for group in groups for index in group], torch.cat(parts)
    word_edges = np.flatnonzero(np.concatenate([*flags, [True]]))
    word_starts = np.searchsorted(word_edges, [0, *accumulate(len(tokens[index].texts) for index in indices)])
    tag_ids = network.word_tags(words).argmax(1)
    mark_ids = network.predicates(words).argmax(1) * (tag_ids != _PUNCT)
    tag_table, marks = torch.stack([tag_ids, mark_ids]).cpu().numpy()

    tags, edges, predicates = _TAGS[tag_table].tolist(), word_edges.tolist(), _marked(marks, word_starts)
    analysed = []
    for place, (index, (low, high)) in enumerate(zip(indices, pairwise(word_starts.tolist()), strict=True)):
        sentence = sentences[index]
        text, own = sentence.text, sentence.words
        if not own:
            own = _words(text, tokens[index], edges[low : high + 1], tags[low:high])
        elif not all(word.pos for word in own):
            own = tuple(word._replace(pos=word.pos or tag) for word, tag in zip(own, tags[low:high], strict=True))
        if sentence.predicates_given:
            frames = tuple(Frame(frame.predicate) for frame in sentence.frames)
            predicates[place] = [Sentence(text, own).word_range(frame.predicate) for frame in frames]
        else:
            places = [(own[first].start, own[last - 1].end) for first, last in predicates[place]]
            frames = tuple([Frame(Span(text[start:end], start, end)) for start, end in places])
        analysed.append(replace(sentence, words=own, frames=frames))
    return Analysis(indices, analysed, predicates, words, word_starts, torch.cat(kept), word_edges)


def analyse(
    network: TextNetwork, sentences: Sequence[Sentence], *, pooled: int = 1, keep_tokens: bool = True
) -> Iterator[Analysis]:
    """Each analysis holds `pooled` batches of sentences of like length. A sentence with no token is in none."""
    tokens = [_tokens(sentence) for sentence in sentences]
    lengths = [network.encoder.length(own.texts) if own.texts else 0 for own in tokens]
    groups = by_length(lengths, batch_budget(network.device), [index for index, length in enumerate(lengths) if length])
    for start in range(0, len(groups), pooled):
        yield _analysis(network, sentences, tokens, groups[start : start + pooled], keep_tokens)
