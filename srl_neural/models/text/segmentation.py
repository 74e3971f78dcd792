"""The first half of labelling text: encode each sentence once, and find its words, POS and predicates."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from srl_neural.core.labels import PUNCT
from srl_neural.core.lexicon import Lexicon
from srl_neural.core.sentence import AnySpan, Frame, Sentence, Span, Word
from srl_neural.models.nn.batching import by_length
from srl_neural.models.nn.devices import batch_budget
from srl_neural.models.text.network import Indices, TextNetwork
from srl_neural.models.text.tokeniser import SentenceTokens


class Segmentation(NamedTuple):
    """Sentences with words and with predicates as empty frames, and the vectors behind them."""

    indices: list[int]  # the place of each sentence in the input
    sentences: list[Sentence]
    tokens: list[list[str]]
    predicates: list[list[tuple[int, int]]]  # for each sentence, the words of each frame's predicate
    word_vectors: Tensor  # (words, word_size)
    word_starts: Indices  # the row of each sentence's first word, and then the number of rows
    token_vectors: Tensor  # (tokens, encoder size), or empty unless they were asked for
    word_edges: Indices  # the row of each word's first token, and then the number of rows


def _token_range(tokens: SentenceTokens, span: AnySpan) -> tuple[int, int]:
    return bisect_right(tokens.ends, span.start), bisect_left(tokens.starts, span.end)


def _predicate_ranges(tags: Indices, word_starts: Indices) -> list[list[tuple[int, int]]]:
    """Each sentence's predicates, from the IOB2 tags of all the words."""
    first = np.flatnonzero(tags == 1)
    not_inside = np.append(tags != 2, True)
    not_inside[word_starts] = True
    stops = np.flatnonzero(not_inside)
    last = stops[np.searchsorted(stops, first, side="right")]
    low = word_starts[np.searchsorted(word_starts, first, side="right") - 1]
    spans = list(zip((first - low).tolist(), (last - low).tolist(), strict=True))
    return [spans[a:b] for a, b in pairwise(np.searchsorted(first, word_starts).tolist())]


def _words(text: str, tokens: SentenceTokens, edges: list[int], tags: list[str | None]) -> tuple[Word, ...]:
    """`edges` are the words' first tokens and the end, counted over all the sentences."""
    base, starts, ends = edges[0], tokens.starts, tokens.ends
    new = tuple.__new__  # twice as fast as the named tuple's own constructor, and this is the hottest loop
    return tuple([
        new(Word, (text[(start := starts[a - base]) : (end := ends[b - base - 1])], start, end, tag))
        for a, b, tag in zip(edges, edges[1:], tags, strict=False)
    ])  # fmt: skip


class Segmenter(NamedTuple):
    network: TextNetwork
    lexicon: Lexicon | None = None
    keep_token_vectors: bool = False
    fit_gold_arguments: bool = False  # for training data: no word may cross the edge of an argument

    def __call__(self, sentences: Sequence[Sentence], pooled: int = 1) -> Iterator[Segmentation]:
        """Each result holds `pooled` batches of sentences of like length. A sentence with no token is in none."""
        tokens = [self.network.tokeniser.cut(sentence) for sentence in sentences]
        lengths = [self.network.encoder.length(own.texts) if own.texts else 0 for own in tokens]
        batches = by_length(lengths, batch_budget(self.network.device), [i for i, n in enumerate(lengths) if n])
        for start in range(0, len(batches), pooled):
            yield self._segment(sentences, tokens, batches[start : start + pooled])

    def _overrule(self, starts: NDArray[np.bool_], sentence: Sentence, tokens: SentenceTokens) -> None:
        """Change the model's word `starts` to fit what is known. Of two that disagree, the later one here wins."""
        if sentence.words:
            starts[:] = False
            starts[tokens.firsts] = True
            return
        whole = [*tokens.alone, *(self.lexicon.matches(tokens.texts) if self.lexicon else ())]
        if sentence.predicates_given:
            whole += [_token_range(tokens, frame.predicate) for frame in sentence.frames]
        for first, last in whole:
            starts[first:last] = False
            starts[first : first + 1] = starts[last : last + 1] = True
        if self.fit_gold_arguments:
            edges = [edge for frame in sentence.frames for a in frame.arguments for edge in _token_range(tokens, a)]
            starts[[edge for edge in edges if edge < len(starts)]] = True

    def _encode(
        self, sentences: Sequence[Sentence], tokens: Sequence[SentenceTokens]
    ) -> tuple[Tensor, NDArray[np.bool_], Tensor]:
        """For one batch: the tokens' vectors, whether each token starts a word, and the words' vectors."""
        vectors = self.network.encoder([own.texts for own in tokens])
        starts = (self.network.word_starts(vectors)[:, 0] > 0).cpu().numpy()
        bounds = pairwise(accumulate((len(own.texts) for own in tokens), initial=0))
        for sentence, own, (low, high) in zip(sentences, tokens, bounds, strict=True):
            if sentence.words or sentence.frames or own.alone or self.lexicon:
                self._overrule(starts[low:high], sentence, own)
            starts[low] = True
        words = self.network.words(vectors, np.flatnonzero(starts))
        return vectors if self.keep_token_vectors else torch.empty(0), starts, words

    def _tag_words(self, words: Tensor) -> tuple[list[str | None], Indices]:
        """Each word's POS and its IOB2 tag as a predicate."""
        names: Sequence[str | None] = self.network.pos_tags
        pos, predicate_tags = self.network.word_tags(words).argmax(1), self.network.predicates(words).argmax(1)
        if PUNCT in names:
            predicate_tags *= pos != names.index(PUNCT)
        table = torch.stack([pos, predicate_tags]).cpu().numpy()
        return np.array(names or [None], dtype=object)[table[0]].tolist(), table[1]

    def _segment(
        self, sentences: Sequence[Sentence], tokens: Sequence[SentenceTokens], batches: list[list[int]]
    ) -> Segmentation:
        encoded = [self._encode([sentences[i] for i in batch], [tokens[i] for i in batch]) for batch in batches]
        token_vectors, starts, word_vectors = zip(*encoded, strict=True)
        indices, vectors = [index for batch in batches for index in batch], torch.cat(word_vectors)
        texts = [tokens[index].texts for index in indices]
        word_edges = np.flatnonzero(np.concatenate([*starts, [True]]))
        word_starts = np.searchsorted(word_edges, [0, *accumulate(map(len, texts))])
        tags, predicate_tags = self._tag_words(vectors)

        edges, predicates = word_edges.tolist(), _predicate_ranges(predicate_tags, word_starts)
        segmented = []
        for place, (index, (low, high)) in enumerate(zip(indices, pairwise(word_starts.tolist()), strict=True)):
            sentence = sentences[index]
            text, words = sentence.text, sentence.words
            if not words:
                words = _words(text, tokens[index], edges[low : high + 1], tags[low:high])
            elif not all(word.pos for word in words):
                words = tuple(w._replace(pos=w.pos or tag) for w, tag in zip(words, tags[low:high], strict=True))
            if sentence.predicates_given:
                frames = tuple(Frame(frame.predicate) for frame in sentence.frames)
                predicates[place] = [Sentence(text, words).word_range(frame.predicate) for frame in frames]
            else:
                offsets = [(words[first].start, words[last - 1].end) for first, last in predicates[place]]
                frames = tuple([Frame(Span(text[start:end], start, end)) for start, end in offsets])
            segmented.append(replace(sentence, words=words, frames=frames))
        return Segmentation(
            indices, segmented, texts, predicates, vectors, word_starts, torch.cat(token_vectors), word_edges
        )
