"""The classic labeller of Pham et al. 2015: a linear classifier over the features of each constituent."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from srl_neural.core.sentence import Argument, Frame, Sentence, Span
from srl_neural.models.base import Model
from srl_neural.models.checkpoint import Checkpoint, write_checkpoint
from srl_neural.models.linear.classifier import Floats, LinearClassifier, Rows, softmax
from srl_neural.models.viterbi import best_labels, core_roles
from srl_neural.models.word_clusters import pack_clusters, unpack_clusters
from srl_neural.syntax.clusters import WordClusters
from srl_neural.syntax.constituents import algorithm_1, node_mapping
from srl_neural.syntax.features import Candidate, TreeFeatures
from srl_neural.syntax.predicates import tree_of, with_predicates

NO_ROLE = ""
# Each with the number of candidates that count on each side of a predicate, so that a huge tree costs linear time.
_EXTRACTORS = {"algorithm-1": (algorithm_1, 80), "node-mapping": (node_mapping, 240)}
_SCORED_TOGETHER = 256  # predicates, which bounds memory


class Choice(NamedTuple):
    candidate: int
    role: str
    probability: float


@dataclass(frozen=True)
class Featuriser:
    """Turns a predicate into candidates, and candidates into a classifier's input."""

    clusters: WordClusters
    features: Sequence[str]
    extraction: str = "algorithm-1"
    word_vectors: bool = False

    def candidates(self, sentence: Sentence, predicate: Span) -> list[Candidate]:
        return next(self.frame_candidates(replace(sentence, frames=(Frame(predicate),))))

    def frame_candidates(self, sentence: Sentence) -> Iterator[list[Candidate]]:
        """The candidates of each frame. Frames share the work on their tree."""
        if sentence.frames:
            extract, reach = _EXTRACTORS[self.extraction]
            features = TreeFeatures(tree_of(sentence), self.clusters, extract)
            for first, last in (sentence.word_range(frame.predicate) for frame in sentence.frames):
                yield features.candidates(first, last, reach) if first < last else []

    def rows(self, found: Sequence[Candidate]) -> Rows:
        places = [(f"{name}=", Candidate._fields.index(name)) for name in self.features]
        return [[f"{prefix}{candidate[place]}" for prefix, place in places] for candidate in found]

    def dense(self, found: Sequence[Candidate]) -> Floats | None:
        """The vectors of the predicate and of the head word, side by side; zeros for an unknown word."""
        if not self.word_vectors:
            return None
        rows = [self.clusters.row(word) for candidate in found for word in (candidate.predicate, candidate.head_word)]
        vectors = self.clusters.vectors[[row or 0 for row in rows]].astype(np.float32)
        vectors[[row is None for row in rows]] = 0
        return vectors.reshape(len(found), 2 * vectors.shape[1])


def _disjoint(choices: list[Choice], group: Sequence[Candidate]) -> list[Choice]:
    """Of overlapping candidates, which only node mapping gives, the likelier stays."""
    kept: list[Choice] = []
    taken: set[int] = set()
    for choice in sorted(choices, key=lambda choice: -choice.probability):
        node = group[choice.candidate].node
        if taken.isdisjoint(words := range(node.start, node.end)):
            taken.update(words)
            kept.append(choice)
    return sorted(kept)


@dataclass(frozen=True)
class LinearModel(Model):
    """With an `identifier`, the 2-step strategy: it tells arguments from the rest, and `classifier` names them."""

    featuriser: Featuriser
    classifier: LinearClassifier
    identifier: LinearClassifier | None = None
    unique_core_roles: bool = False
    language: str = "vi"

    def _scores(self, found: Sequence[Candidate]) -> tuple[list[str], Floats, Floats]:
        """The labels, the scores that decide between them, and their probabilities."""
        inputs = self.featuriser.rows(found), self.featuriser.dense(found)
        labels, scores = self.classifier.labels, self.classifier.scores(*inputs)
        if NO_ROLE in labels:
            return labels, scores, softmax(scores)
        margin = np.full((len(found), 1), 30.0)  # training saw nothing but arguments
        if self.identifier:
            margin = np.diff(self.identifier.scores(*inputs))
        is_argument = 1 / (1 + np.exp(-margin))
        deciding = np.hstack([np.zeros_like(margin), margin + scores - scores.max(axis=1, keepdims=True)])
        return [NO_ROLE, *labels], deciding, np.hstack([1 - is_argument, is_argument * softmax(scores)])

    def choose(self, groups: Sequence[Sequence[Candidate]]) -> list[list[Choice]]:
        """The arguments among each predicate's candidates."""
        labels, scores, probabilities = self._scores([candidate for group in groups for candidate in group])
        core = core_roles(labels[1:]) if self.unique_core_roles else []
        chosen, start = [], 0
        for group in groups:
            columns = best_labels(scores[start : start + len(group)], core)
            choices = [
                Choice(index, labels[column], round(float(probabilities[start + index, column]), 4))
                for index, column in enumerate(columns)
                if labels[column] != NO_ROLE
            ]
            chosen.append(_disjoint(choices, group))
            start += len(group)
        return chosen

    def _arguments(self, sentences: Sequence[Sentence]) -> Iterator[tuple[Argument, ...]]:
        """Those of each frame of each sentence."""
        frames = ((sentence, group) for sentence in sentences for group in self.featuriser.frame_candidates(sentence))
        while batch := list(islice(frames, _SCORED_TOGETHER)):
            for (sentence, group), choices in zip(batch, self.choose([group for _, group in batch]), strict=True):
                nodes = [(role, group[index].node, probability) for index, role, probability in choices]
                yield tuple(Argument(role, *sentence.span(n.start, n.end), p) for role, n, p in nodes)

    def label(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        sentences = [with_predicates(sentence, self.language) for sentence in sentences]
        arguments = self._arguments(sentences)
        return [replace(s, frames=tuple(Frame(f.predicate, next(arguments)) for f in s.frames)) for s in sentences]

    def save(self, folder: Path) -> None:
        _, settings, cluster_arrays = pack_clusters(self.featuriser.clusters)
        arrays = dict(cluster_arrays)
        for name, classifier in (("classifier", self.classifier), ("identifier", self.identifier)):
            if classifier:
                own_settings, own_arrays = classifier.pack(name)
                settings |= own_settings
                arrays |= own_arrays
        settings |= {
            "features": list(self.featuriser.features),
            "extraction": self.featuriser.extraction,
            "word_vectors": self.featuriser.word_vectors,
            "unique_core_roles": self.unique_core_roles,
            "language": self.language,
        }
        write_checkpoint(folder, Checkpoint("linear", settings, arrays))


def from_checkpoint(checkpoint: Checkpoint, device: str = "auto") -> LinearModel:
    _, settings, arrays = checkpoint
    clusters = unpack_clusters(checkpoint)
    return LinearModel(
        Featuriser(clusters, settings["features"], settings["extraction"], settings["word_vectors"]),
        LinearClassifier.unpack("classifier", settings, arrays),
        LinearClassifier.unpack("identifier", settings, arrays) if "identifier" in settings else None,
        settings["unique_core_roles"],
        settings.get("language", "vi"),
    )
