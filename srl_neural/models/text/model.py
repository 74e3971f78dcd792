"""The labeller of raw text. It fills in whichever of words, POS, predicates and tree a sentence lacks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from srl_neural.core.sentence import Argument, Frame, Sentence
from srl_neural.models.arguments import argument
from srl_neural.models.base import ParsingModel
from srl_neural.models.checkpoint import Checkpoint, write_checkpoint
from srl_neural.models.chunk.model import ChunkModel
from srl_neural.models.encoders.base import build_encoder
from srl_neural.models.nn.batching import by_length
from srl_neural.models.nn.crf import decode
from srl_neural.models.nn.devices import batch_budget, mixed_precision, pick_device, pick_dtype
from srl_neural.models.nn.weights import from_arrays, lower_precision, to_arrays
from srl_neural.models.text.network import HeadSettings, TextNetwork, Views
from srl_neural.models.text.segmentation import Analysis, analyse

_POOLED = 16  # the tagger sorts the predicates of this many batches together: less padding, and fewer shapes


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
        self.device = network.device

    def label(self, sentences: Sequence[Sentence], *, trees: bool = False) -> list[Sentence]:
        results = [replace(s, frames=()) if s.frames else s for s in sentences]
        with torch.inference_mode(), mixed_precision(self.device, self.dtype):
            by_tree = self.tree_tagger is not None and any(sentence.tree for sentence in sentences)
            for analysis in analyse(self.network, sentences, pooled=1 if by_tree else _POOLED, keep_tokens=by_tree):
                labelled = self._label(analysis)
                if trees:
                    labelled = self.parse(analysis, labelled)
                for index, sentence in zip(analysis.indices, labelled, strict=True):
                    results[index] = sentence
        return results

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
        for rows in by_length((views.high - views.low).tolist(), batch_budget(self.device)):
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
            edges = [analysis.word_edges[analysis.word_starts[i] : analysis.word_starts[i + 1] + 1] for i in by_tree]
            tagged = self.tree_tagger.label_encoded([sentences[i] for i in by_tree], analysis.tokens, edges)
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


def from_checkpoint(checkpoint: Checkpoint, device: str, precision: str = "auto") -> TextModel:
    settings = checkpoint.settings
    place = pick_device(device)
    dtype = pick_dtype(place, precision)

    def build() -> TextNetwork:
        heads = HeadSettings(**settings["heads"])
        return TextNetwork(build_encoder(settings["encoder"]), settings["roles"], settings["phrases"], heads)

    network = lower_precision(from_arrays(build, checkpoint.arrays, "text.").to(place), dtype)
    tree_tagger = None
    if "tree_tagger" in settings:
        tree_tagger = ChunkModel.unpack(settings["tree_tagger"], checkpoint.arrays, place, dtype)
    return TextModel(network, settings["threshold"], tree_tagger)
