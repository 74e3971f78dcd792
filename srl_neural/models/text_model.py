"""The labeller of raw text. It fills in whichever of words, POS, predicates and tree a sentence lacks."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from srl_neural.core.labels import PUNCT, WORD_TAGS
from srl_neural.core.sentence import Argument, Frame, Sentence, Span, Word
from srl_neural.core.tokens import find_tokens, word_tokens
from srl_neural.models.arguments import argument
from srl_neural.models.base import ParsingModel
from srl_neural.models.batching import by_length
from srl_neural.models.checkpoint import Checkpoint, write_checkpoint
from srl_neural.models.chunk_model import ChunkModel
from srl_neural.models.decoding import decode
from srl_neural.models.devices import batch_budget, mixed_precision, pick_device, pick_dtype
from srl_neural.models.encoders import build_encoder
from srl_neural.models.text_network import HeadSettings, Indices, TextNetwork, Views
from srl_neural.models.weights import from_arrays, to_arrays

_TAGS = np.array(WORD_TAGS, dtype=object)
_PUNCT = WORD_TAGS.index(PUNCT)


class _Tokens(NamedTuple):
    texts: list[str]
    matches: list[re.Match[str]]  # empty where the user gave the words
    firsts: list[int]  # the first token of each word that the user gave


class Analysis(NamedTuple):
    """A batch of sentences with words and with predicates as empty frames, and the vectors behind them."""

    sentences: list[Sentence]
    tokens: Tensor
    token_starts: Indices  # the row of each sentence's first token, and then the number of rows
    words: Tensor
    word_starts: Indices  # the same for words
    firsts: Indices  # the row of each word's first token
    predicates: list[list[tuple[int, int]]]  # for each sentence, the words of each frame's predicate


def _tokens(sentence: Sentence) -> _Tokens:
    if sentence.words:
        texts, firsts = word_tokens(sentence)
        return _Tokens(texts, [], firsts)
    matches = find_tokens(sentence.text)
    return _Tokens([match[0] for match in matches], matches, [])


def _impose(starts: Indices, sentence: Sentence, tokens: _Tokens) -> None:
    """Overrule the model's word starts where the user gave words, or predicates that must be words."""
    if tokens.firsts:
        starts[:] = False
        starts[tokens.firsts] = True
        return
    for frame in sentence.frames:
        first = bisect_right(tokens.matches, frame.predicate.start, key=re.Match.end)
        last = bisect_left(tokens.matches, frame.predicate.end, key=re.Match.start)
        starts[first:last] = False
        starts[first : first + 1] = starts[last : last + 1] = True


class TextModel(ParsingModel):
    """With a `tree_tagger`, a sentence that comes with a tree is tagged by constituents; all others by words."""

    def __init__(
        self,
        network: TextNetwork,
        threshold: float,
        tree_tagger: ChunkModel | None = None,
        dtype: torch.dtype = torch.float32,
    ) -> None:
        self.network, self.threshold, self.tree_tagger, self.dtype = network, threshold, tree_tagger, dtype
        self.device = network.word_starts.weight.device
        self.budget = batch_budget(self.device)

    def label(self, sentences: Sequence[Sentence], *, trees: bool = False) -> list[Sentence]:
        results = [replace(s, frames=()) if s.frames else s for s in sentences]
        with torch.inference_mode(), mixed_precision(self.device, self.dtype):
            for indices, analysis in self.analyses(sentences):
                labelled = self._label(analysis)
                for index, sentence in zip(indices, self.parse(analysis, labelled) if trees else labelled, strict=True):
                    results[index] = sentence
        return results

    def analyses(self, sentences: Sequence[Sentence]) -> Iterator[tuple[list[int], Analysis]]:
        """Yield batches of like length with their sentences' indices. Sentences with no token are in none."""
        tokens = [_tokens(sentence) for sentence in sentences]
        lengths = [len(own.texts) for own in tokens]
        for indices in by_length(lengths, self.budget, [index for index, length in enumerate(lengths) if length]):
            yield indices, self._analyse([sentences[i] for i in indices], [tokens[i] for i in indices])

    def _analyse(self, sentences: list[Sentence], tokens: list[_Tokens]) -> Analysis:
        network = self.network
        vectors = network.encoder([own.texts for own in tokens])
        token_starts = np.array([0, *accumulate(len(own.texts) for own in tokens)])
        starts = (network.word_starts(vectors)[:, 0] > 0).cpu().numpy()
        for index, sentence in enumerate(sentences):
            if sentence.words or sentence.predicates_given:
                _impose(starts[token_starts[index] : token_starts[index + 1]], sentence, tokens[index])
        starts[token_starts[:-1]] = True
        firsts = np.flatnonzero(starts)
        words = network.words(vectors, firsts)
        tag_ids = network.word_tags(words).argmax(1)
        marks = network.predicates(words).argmax(1) * (tag_ids != _PUNCT)
        tag_table, mark_table = torch.stack([tag_ids, marks]).cpu().numpy()
        word_starts = np.searchsorted(firsts, token_starts)
        found = np.flatnonzero(mark_table == 1)
        stops = np.union1d(np.flatnonzero(mark_table != 2), word_starts)
        rows = list(zip(found.tolist(), stops[np.searchsorted(stops, found, side="right")].tolist(), strict=True))

        tags, edges = _TAGS[tag_table].tolist(), [*firsts.tolist(), len(starts)]
        analysed, predicates = [], []
        ranges = pairwise(word_starts.tolist()), pairwise(np.searchsorted(found, word_starts).tolist())
        for sentence, own, (low, high), (a, b) in zip(sentences, tokens, *ranges, strict=True):
            text, own_words = sentence.text, sentence.words
            if not own_words:
                own_words = _words(text, own.matches, edges[low : high + 1], tags[low:high])
            elif not all(word.pos for word in own_words):
                own_words = tuple(w._replace(pos=w.pos or t) for w, t in zip(own_words, tags[low:high], strict=True))
            if sentence.predicates_given:
                frames = tuple(Frame(frame.predicate) for frame in sentence.frames)
                spans = [Sentence(text, own_words).word_range(frame.predicate) for frame in frames]
            else:
                spans = [(first - low, last - low) for first, last in rows[a:b]]
                places = [(own_words[first].start, own_words[last - 1].end) for first, last in spans]
                frames = tuple([Frame(Span(text[start:end], start, end)) for start, end in places])
            analysed.append(replace(sentence, words=own_words, frames=frames))
            predicates.append(spans)
        return Analysis(analysed, vectors, token_starts, words, word_starts, firsts, predicates)

    def role_scores(
        self, analysis: Analysis, chosen: Sequence[int]
    ) -> Iterator[tuple[list[tuple[int, int]], Views, Tensor]]:
        """Batches of the `chosen` sentences' predicates: each one's (sentence, frame), its view and its scores."""
        owners = [(i, k) for i in chosen for k, (first, last) in enumerate(analysis.predicates[i]) if first < last]
        if not owners:
            return
        spans = np.array([analysis.predicates[i][k] for i, k in owners]).T
        first, last = spans + analysis.word_starts[[i for i, _ in owners]]
        views = Views.around(first, last, analysis.word_starts)
        for rows in by_length((views.high - views.low).tolist(), self.budget):
            part = views.take(rows)
            yield [owners[row] for row in rows], part, self.network.tagger(*self.network.units(analysis.words, part))

    def _label(self, analysis: Analysis) -> list[Sentence]:
        sentences, roles = analysis.sentences, self.network.roles
        by_tree = [i for i, sentence in enumerate(sentences) if sentence.tree and self.tree_tagger]
        by_words = sorted(set(range(len(sentences))) - set(by_tree))
        arguments: dict[tuple[int, int], list[Argument]] = {}
        for owners, views, scores in self.role_scores(analysis, by_words):
            shifts = (views.low - analysis.word_starts[[i for i, _ in owners]]).tolist()
            for row, role, first, last, score in zip(*decode(scores, threshold=self.threshold), strict=True):
                sentence, shift = sentences[owners[row][0]], shifts[row]
                if found := argument(sentence.text, sentence.words, first + shift, last + shift, roles[role], score):
                    arguments.setdefault(owners[row], []).append(found)
        labelled = list(sentences)
        for i in by_words:
            frames = [Frame(f.predicate, tuple(arguments.get((i, k), ()))) for k, f in enumerate(sentences[i].frames)]
            labelled[i] = replace(sentences[i], frames=tuple(frames))
        if by_tree and self.tree_tagger:
            edges = np.append(analysis.firsts, len(analysis.tokens))
            word_edges = [edges[analysis.word_starts[i] : analysis.word_starts[i + 1] + 1] for i in by_tree]
            tagged = self.tree_tagger.label_encoded([sentences[i] for i in by_tree], analysis.tokens, word_edges)
            for i, sentence in zip(by_tree, tagged, strict=True):
                labelled[i] = sentence
        return labelled

    def parse(self, analysis: Analysis, sentences: list[Sentence]) -> list[Sentence]:
        """Give a tree to each of `sentences`, which are those of `analysis`, that has none."""
        bare = [(int(row), s.words) for row, s in zip(analysis.word_starts, sentences, strict=False) if not s.tree]
        trees = iter(self.network.parser.parse(analysis.words, bare) if bare else ())
        return [sentence if sentence.tree else replace(sentence, tree=next(trees)) for sentence in sentences]

    def save(self, folder: Path) -> None:
        network = self.network
        settings = {
            "roles": network.roles,
            "threshold": self.threshold,
            "heads": network.settings.model_dump(),
            "phrases": network.parser.labels[1:],
            "encoder": network.encoder.describe(),
        }
        arrays = to_arrays(network, "text.")
        if self.tree_tagger:
            settings["tree_tagger"], tree_arrays = self.tree_tagger.pack()
            arrays |= tree_arrays
        write_checkpoint(folder, Checkpoint("text", settings, arrays))


def _words(text: str, tokens: list[re.Match[str]], edges: list[int], tags: list[str]) -> tuple[Word, ...]:
    """`edges` are the words' first tokens and the end, counted from the start of the batch."""
    base = edges[0]
    new = tuple.__new__  # twice as fast as the named tuple's own constructor, and this is the hottest loop
    return tuple([
        new(Word, (text[(start := tokens[a - base].start()) : (end := tokens[b - base - 1].end())], start, end, tag))
        for a, b, tag in zip(edges, edges[1:], tags, strict=False)
    ])  # fmt: skip


def from_checkpoint(checkpoint: Checkpoint, device: str, precision: str = "auto") -> TextModel:
    settings = checkpoint.settings
    place = pick_device(device)
    dtype = pick_dtype(place, precision)

    def build() -> TextNetwork:
        heads = HeadSettings(**settings["heads"])
        return TextNetwork(build_encoder(settings["encoder"]), settings["roles"], settings["phrases"], heads)

    network = from_arrays(build, checkpoint.arrays, "text.").to(place, dtype)
    tree_tagger = None
    if "tree_tagger" in settings:
        tree_tagger = ChunkModel.unpack(settings["tree_tagger"], checkpoint.arrays, place, dtype)
    return TextModel(network, settings["threshold"], tree_tagger, dtype)
