"""The labeller of trees: Algorithm 1's constituents become a sequence of chunks, which a network tags."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, chain, pairwise, repeat
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from srl_neural.core.errors import SrlError
from srl_neural.core.sentence import Argument, Frame, Sentence
from srl_neural.core.tokens import word_tokens
from srl_neural.models.arguments import argument
from srl_neural.models.base import Model
from srl_neural.models.checkpoint import Checkpoint, write_checkpoint
from srl_neural.models.chunk.network import ChunkNetwork, ChunkSettings, Encoded
from srl_neural.models.encoders.base import Encoder, build_encoder
from srl_neural.models.nn.batching import by_length
from srl_neural.models.nn.crf import decode
from srl_neural.models.nn.devices import batch_budget, mixed_precision, pick_device, pick_dtype
from srl_neural.models.nn.tagger import REACH
from srl_neural.models.nn.weights import from_arrays, lower_precision, to_arrays
from srl_neural.models.word_clusters import pack_clusters, unpack_clusters
from srl_neural.syntax.chunks import FEATURES, WORD_FEATURES, Chunker, Chunks
from srl_neural.syntax.clusters import WordClusters
from srl_neural.syntax.predicates import find_predicates

Edges = NDArray[np.int64]
"""The row of each word's first token, and then the row after the sentence."""

CORPUS = "corpus"
"""One more feature: which corpus's conventions to follow. Labelling follows the first that training had."""

_CORE_ROLE = re.compile(r"(?:Arg|ARG|A)[0-5]")


class ChunkModel(nn.Module, Model):
    def __init__(
        self,
        settings: ChunkSettings,
        roles: Sequence[str],
        values: Mapping[str, Sequence[str | int]],
        clusters: WordClusters,
        encoders: Sequence[Encoder] = (),
        borrowed_size: int = 0,
    ) -> None:
        """`values` lists what each feature can be. `borrowed_size` is that of a text model's vectors, if used."""
        super().__init__()
        self.settings, self.roles, self.clusters, self.borrowed_size = settings, list(roles), clusters, borrowed_size
        self.threshold = 0.0
        self.dtype = torch.float32  # of mixed precision, while the weights are training
        starts = accumulate(map(len, values.values()), initial=len(values))
        self.ids = {
            name: {value: index for index, value in enumerate(own, start)}
            for (name, own), start in zip(values.items(), starts, strict=False)
        }
        self.word_features = () if "clusters" in settings.without else WORD_FEATURES
        self.word_rows = {word: row for row, word in enumerate(clusters.words, 1)}
        vectors = clusters.vectors.astype(np.float32)
        vectors = np.pad((vectors - vectors.mean(0)) / (3 * vectors.std(0) + 1e-6), ((1, 0), (0, 0)))
        self.encoder = nn.ModuleList(encoders)
        self.network = ChunkNetwork(
            [len(own) for own in values.values()],
            vectors,
            len(self.word_features),
            borrowed_size or sum(encoder.size for encoder in encoders),
            len(roles),
            settings,
        )

    def encode(self, chunks: Sequence[Chunks], corpus: str | None = None) -> list[Encoded]:
        if not chunks:
            return []
        rows = list(chain.from_iterable(item.rows for item in chunks))
        columns: dict[str, Sequence[Any]] = dict(zip(FEATURES, zip(*rows, strict=True), strict=True))
        columns[CORPUS] = [corpus or next(iter(self.ids[CORPUS]))] * len(rows)
        ids = [
            list(map(own.get, columns[name], repeat(unknown))) for unknown, (name, own) in enumerate(self.ids.items())
        ]
        features = np.array(ids).T
        vector_rows = [list(map(self.word_rows.get, columns[name], repeat(0))) for name in self.word_features]
        words = np.array(vector_rows, np.int64).reshape(-1, len(rows)).T
        ranges = np.array(list(chain.from_iterable(item.ranges for item in chunks)))
        bounds = pairwise(accumulate((len(item.rows) for item in chunks), initial=0))
        return [
            Encoded(ranges[a:b], features[a:b], words[a:b], c.verb) for c, (a, b) in zip(chunks, bounds, strict=True)
        ]

    def label(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """Where the predicates are not given, they are found by rule."""
        results = [_with_predicates(sentence) for sentence in sentences]
        with torch.inference_mode(), mixed_precision(self.network.word_vectors.device, self.dtype):
            if not self.encoder:
                return self.label_encoded(results, None, ())
            tokens = [word_tokens(sentence) for sentence in results]
            lengths = [len(texts) for texts, _ in tokens]
            budget = batch_budget(self.network.word_vectors.device)
            for indices in by_length(lengths, budget, [i for i, sentence in enumerate(results) if sentence.frames]):
                vectors = torch.cat([encoder([tokens[i][0] for i in indices]) for encoder in self.encoder], -1)
                edges = word_edges([tokens[i] for i in indices])
                labelled = self.label_encoded([results[i] for i in indices], vectors, edges)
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
        once = [
            i for i, role in enumerate(self.roles) if self.settings.unique_core_roles and _CORE_ROLE.fullmatch(role)
        ]
        arguments: list[list[list[Argument]]] = [[[] for _ in sentence.frames] for sentence in sentences]
        for rows in by_length([len(item.ranges) for item in chunks], batch_budget(self.network.word_vectors.device)):
            own_edges = [edges[owners[row][0]] for row in rows] if edges else ()
            scores = self.network.combined(self.network([encoded[row] for row in rows], tokens, own_edges))
            for row, role, first, last, score in zip(*decode(scores, threshold=self.threshold, once=once), strict=True):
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
            "values": {name: list(own) for name, own in self.ids.items()},
            "encoders": [encoder.describe() for encoder in self.encoder if isinstance(encoder, Encoder)],
            "borrowed_size": self.borrowed_size,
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
            return cls(network, settings["roles"], settings["values"], clusters, encoders, settings["borrowed_size"])

        model = lower_precision(from_arrays(build, arrays, "chunks.").to(device), dtype)
        model.threshold = settings["threshold"]
        return model

    def save(self, folder: Path) -> None:
        write_checkpoint(folder, Checkpoint("chunks", *self.pack()))


def frame_chunks(sentence: Sentence, clusters: WordClusters, settings: ChunkSettings) -> list[Chunks | None]:
    """The units of each frame, or None for a predicate that has no candidates."""
    if not sentence.frames or sentence.tree is None:
        return [None] * len(sentence.frames)
    chunker = Chunker(sentence.tree, clusters, settings.units)
    spans = [sentence.word_range(frame.predicate) for frame in sentence.frames]
    return [chunker.chunks(first, last, REACH) if first < last else None for first, last in spans]


def word_edges(sentences: Sequence[tuple[list[str], list[int]]]) -> list[Edges]:
    """From the `word_tokens` of sentences that are encoded one after another."""
    starts = accumulate((len(texts) for texts, _ in sentences), initial=0)
    return [np.array([*firsts, len(texts)]) + start for (texts, firsts), start in zip(sentences, starts, strict=False)]


def _with_predicates(sentence: Sentence) -> Sentence:
    if sentence.tree is None:
        if sentence.text.strip():
            raise SrlError("this model labels trees; open it with srl_neural.load, which parses text for it")
        return replace(sentence, frames=())
    if sentence.predicates_given:
        return sentence
    return replace(sentence, frames=tuple(Frame(sentence.span(*words)) for words in find_predicates(sentence.tree)))


def from_checkpoint(checkpoint: Checkpoint, device: str, precision: str = "auto") -> ChunkModel:
    place = pick_device(device)
    if precision == "auto" and not checkpoint.settings["encoders"]:
        precision = "float32"  # without an encoder, the network is too small to gain
    return ChunkModel.unpack(checkpoint.settings, checkpoint.arrays, place, pick_dtype(place, precision))
