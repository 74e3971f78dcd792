"""The constituent tagger: Algorithm 1's constituents become a sequence of chunks, which a network tags."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, chain, count, pairwise, repeat
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from srl_neural.core.sentence import Argument, Frame, Sentence
from srl_neural.core.tokens import word_tokens
from srl_neural.models.arguments import argument
from srl_neural.models.base import Model
from srl_neural.models.calibration import Calibration
from srl_neural.models.checkpoint import Checkpoint, write_checkpoint
from srl_neural.models.chunk.network import ChunkNetwork, ChunkSettings, Encoded
from srl_neural.models.encoders.base import Encoder, build_encoder
from srl_neural.models.nn.batching import by_length
from srl_neural.models.nn.crf import decode
from srl_neural.models.nn.devices import batch_budget, mixed_precision, pick_device, pick_dtype
from srl_neural.models.nn.tagger import REACH
from srl_neural.models.nn.weights import from_arrays, lower_precision, to_arrays
from srl_neural.models.viterbi import core_roles
from srl_neural.models.word_clusters import pack_clusters, unpack_clusters
from srl_neural.syntax.chunks import WORD_FEATURES, Chunker, Chunks, ContentFeatures, PairFeatures, PathFeatures, Values
from srl_neural.syntax.clusters import WordClusters
from srl_neural.syntax.features import PredicateFeatures
from srl_neural.syntax.predicates import tree_of, with_predicates

Edges = NDArray[np.int64]
"""The row of each word's first token, and then the row after the sentence."""

CORPUS = "corpus"
"""The feature that says whose annotation conventions to follow. Labelling follows the first training corpus."""


class Tokens(NamedTuple):
    """A sentence as encoders read it."""

    texts: list[str]
    firsts: list[int]  # the index of each word's first token
    words: list[str]


class ChunkModel(nn.Module, Model):
    def __init__(
        self,
        settings: ChunkSettings,
        roles: Sequence[str],
        values: Mapping[str, Sequence[str | int]],
        clusters: WordClusters,
        encoders: Sequence[Encoder] = (),
        borrowed_size: int = 0,
        language: str = "vi",
    ) -> None:
        """`values` is each feature's vocabulary. `borrowed_size` is the width of an encoder that a text model owns."""
        super().__init__()
        self.settings, self.roles, self.clusters, self.borrowed_size = settings, list(roles), clusters, borrowed_size
        self.language, self.threshold, self.calibration = language, 0.0, Calibration()
        self.dtype = torch.float32  # of mixed precision, while the weights are training
        starts = accumulate(map(len, values.values()), initial=len(values))
        self.ids = {
            name: {value: index for index, value in enumerate(own, start)}
            for (name, own), start in zip(values.items(), starts, strict=False)
        }
        self.word_features = () if "clusters" in settings.without else WORD_FEATURES
        self.word_rows = {word: row for row, word in enumerate(clusters.words, 1)}
        vectors = clusters.vectors.astype(np.float32)
        if len(vectors):
            vectors = (vectors - vectors.mean(0)) / (3 * vectors.std(0) + 1e-6)
        self.encoder = nn.ModuleList(encoders)
        self.network = ChunkNetwork(
            [len(own) for own in values.values()],
            np.pad(vectors, ((1, 0), (0, 0))),  # row 0 is for unknown words
            len(self.word_features),
            borrowed_size or sum(encoder.size for encoder in encoders),
            len(roles),
            settings,
        )

    def encode(self, chunks: Sequence[Chunks], corpus: str | None = None) -> list[Encoded]:
        """Features as rows of the embedding table, where row k is the unknown value of feature k."""
        if not chunks:
            return []
        lengths = [len(item.ranges) for item in chunks]
        features = np.empty((sum(lengths), len(self.ids)), np.int64, order="F")
        words = np.empty((sum(lengths), len(self.word_features)), np.int64)
        columns = {name: column for column, name in enumerate(self.ids)}
        for name, values, rows in _feature_columns(chunks, lengths):
            if name in columns:
                ids = map(self.ids[name].get, values, repeat(columns[name]))
                features[:, columns[name]] = np.fromiter(ids, np.int64, len(values))[rows]
            if name in self.word_features:
                ids = map(self.word_rows.get, values, repeat(0))
                words[:, self.word_features.index(name)] = np.fromiter(ids, np.int64, len(values))[rows]
        features[:, columns[CORPUS]] = self.ids[CORPUS][corpus or next(iter(self.ids[CORPUS]))]
        edges = chain.from_iterable(chain.from_iterable(item.ranges for item in chunks))
        ranges = np.fromiter(edges, np.int64).reshape(-1, 2)
        bounds = pairwise(accumulate(lengths, initial=0))
        return [
            Encoded(ranges[a:b], features[a:b], words[a:b], c.verb) for c, (a, b) in zip(chunks, bounds, strict=True)
        ]

    def tokens(self, sentence: Sentence) -> Tokens:
        """Vietnamese words are cut into syllables; those of another language stay as its corpus has them."""
        words = [word.text for word in sentence.words]
        return (
            Tokens(*word_tokens(sentence), words)
            if self.language == "vi"
            else Tokens(words, list(range(len(words))), words)
        )

    def label(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """Where the predicates are not given, they are found by rule."""
        results = [with_predicates(sentence, self.language) for sentence in sentences]
        with torch.inference_mode(), mixed_precision(self.network.word_vectors.device, self.dtype):
            if not self.encoder:
                return self.label_encoded(results, None, ())
            tokens = [self.tokens(sentence) for sentence in results]
            lengths = [len(sentence.texts) for sentence in tokens]
            budget = batch_budget(self.network.word_vectors.device)
            for indices in by_length(lengths, budget, [i for i, sentence in enumerate(results) if sentence.frames]):
                batch = [tokens[i] for i in indices]
                vectors = torch.cat([token_vectors(encoder, batch) for encoder in self.encoder], -1)
                labelled = self.label_encoded([results[i] for i in indices], vectors, word_edges(batch))
                for index, sentence in zip(indices, labelled, strict=True):
                    results[index] = sentence
        return results

    def label_encoded(
        self, sentences: Sequence[Sentence], tokens: Tensor | None, edges: Sequence[Edges]
    ) -> list[Sentence]:
        """Label the predicates of `frames`, given the vectors of the sentences' tokens if the network takes any."""
        owners, chunks = [], []
        for index, sentence in enumerate(sentences):
            for place, item in enumerate(frame_chunks(sentence, self.clusters, self.settings)):
                if item:
                    owners.append((index, place))
                    chunks.append(item)
        encoded = self.encode(chunks)
        once = core_roles(self.roles) if self.settings.unique_core_roles else []
        arguments: list[list[list[Argument]]] = [[[] for _ in sentence.frames] for sentence in sentences]
        for rows in by_length([len(item.ranges) for item in chunks], batch_budget(self.network.word_vectors.device)):
            own_edges = [edges[owners[row][0]] for row in rows] if edges else ()
            scores = self.network.combined(self.network([encoded[row] for row in rows], tokens, own_edges))
            *spans, probabilities = decode(scores, once=once)
            for row, role, first, last, score in zip(*spans, self.calibration(probabilities), strict=True):
                if score < self.threshold:
                    continue
                (index, place), ranges = owners[rows[row]], chunks[rows[row]].ranges
                text, words = sentences[index].text, sentences[index].words
                if found := argument(text, words, ranges[first][0], ranges[last - 1][1], self.roles[role], score):
                    arguments[index][place].append(found)
        return [
            replace(s, frames=tuple([Frame(f.predicate, tuple(a)) for f, a in zip(s.frames, own, strict=True)]))
            for s, own in zip(sentences, arguments, strict=True)
        ]

    def pack(self) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
        clusters = pack_clusters(self.clusters)
        settings = {
            "network": self.settings.model_dump(),
            "roles": self.roles,
            "threshold": self.threshold,
            "calibration": self.calibration,
            "values": {name: list(own) for name, own in self.ids.items()},
            "encoders": [encoder.describe() for encoder in self.encoder if isinstance(encoder, Encoder)],
            "borrowed_size": self.borrowed_size,
            "language": self.language,
        }
        return settings | clusters.settings, {**to_arrays(self, "chunks."), **clusters.arrays}

    @classmethod
    def unpack(
        cls, settings: dict[str, Any], arrays: Mapping[str, NDArray[Any]], device: torch.device, dtype: torch.dtype
    ) -> "ChunkModel":
        def build() -> ChunkModel:
            clusters = unpack_clusters(Checkpoint("clusters", settings, arrays))
            encoders = [build_encoder(description) for description in settings["encoders"]]
            network = ChunkSettings(**settings["network"])
            roles, values, language = settings["roles"], settings["values"], settings.get("language", "vi")
            return cls(network, roles, values, clusters, encoders, settings["borrowed_size"], language)

        model = lower_precision(from_arrays(build, arrays, "chunks.").to(device), dtype)
        model.threshold, model.calibration = settings["threshold"], Calibration(*settings.get("calibration", ()))
        return model

    def save(self, folder: Path) -> None:
        write_checkpoint(folder, Checkpoint("chunks", *self.pack()))


def frame_chunks(sentence: Sentence, clusters: WordClusters, settings: ChunkSettings) -> list[Chunks | None]:
    """The units of each frame, or None for a predicate that has no candidates."""
    if not sentence.frames:
        return []
    chunker = Chunker(tree_of(sentence), clusters, settings.units)
    spans = [sentence.word_range(frame.predicate) for frame in sentence.frames]
    return [chunker.chunks(first, last, REACH) if first < last else None for first, last in spans]


def _feature_columns(
    chunks: Sequence[Chunks], lengths: Sequence[int]
) -> Iterator[tuple[str, Sequence[Any], NDArray[np.int64]]]:
    """Each feature's name, its values in the distinct rows of its table, and each unit's row."""
    yield from zip(
        PredicateFeatures._fields,
        zip(*[item.predicate for item in chunks], strict=True),
        repeat(np.repeat(np.arange(len(chunks)), lengths)),
    )
    tables: list[tuple[Sequence[str], list[Sequence[Values]]]] = [
        (PathFeatures._fields, [item.paths for item in chunks]),
        (ContentFeatures._fields, [item.contents for item in chunks]),
        (PairFeatures._fields, [item.pairs for item in chunks]),
    ]
    for names, table in tables:
        distinct: dict[Values, int] = defaultdict(count().__next__)
        rows = np.fromiter(map(distinct.__getitem__, chain.from_iterable(table)), np.int64)
        values = list(chain.from_iterable(distinct))
        yield from ((name, values[field :: len(names)], rows) for field, name in enumerate(names))


def token_vectors(encoder: nn.Module, sentences: Sequence[Tokens]) -> Tensor:
    """(tokens, size). From an encoder of whole words, such as PhoBERT, each syllable gets its word's vector."""
    if not getattr(encoder, "reads_words", False):
        vectors: Tensor = encoder([sentence.texts for sentence in sentences])
        return vectors
    vectors = encoder([sentence.words for sentence in sentences])
    syllables = np.concatenate([np.diff(edges) for edges in word_edges(sentences)])
    return torch.repeat_interleave(vectors, torch.as_tensor(syllables, device=vectors.device), 0)


def word_edges(sentences: Sequence[Tokens]) -> list[Edges]:
    """For sentences that are encoded one after another."""
    starts = accumulate((len(sentence.texts) for sentence in sentences), initial=0)
    return [np.array([*s.firsts, len(s.texts)]) + start for s, start in zip(sentences, starts, strict=False)]


def from_checkpoint(checkpoint: Checkpoint, device: str, precision: str = "auto") -> ChunkModel:
    place = pick_device(device)
    if precision == "auto" and not checkpoint.settings["encoders"]:
        precision = "float32"  # without an encoder, the network is too small to gain
    return ChunkModel.unpack(checkpoint.settings, checkpoint.arrays, place, pick_dtype(place, precision))
