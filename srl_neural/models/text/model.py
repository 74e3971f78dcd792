"""The labeller of raw text. It fills in whichever of words, POS, predicates and tree a sentence lacks."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import torch

from srl_neural.core.errors import SrlError
from srl_neural.core.labels import WORD_TAGS
from srl_neural.core.sentence import Argument, Frame, Sentence
from srl_neural.models.arguments import argument
from srl_neural.models.base import ParsingModel
from srl_neural.models.calibration import Calibration
from srl_neural.models.checkpoint import Checkpoint, write_checkpoint
from srl_neural.models.chunk.model import ChunkModel
from srl_neural.models.encoders.base import build_encoder
from srl_neural.models.nn.devices import mixed_precision, pick_device, pick_dtype
from srl_neural.models.nn.weights import from_arrays, lower_precision, to_arrays
from srl_neural.models.text.network import HeadSettings, TextNetwork
from srl_neural.models.text.roles import Owner, find_arguments, owners
from srl_neural.models.text.segmentation import Segmentation, Segmenter
from srl_neural.models.text.tokeniser import Tokeniser

_POOLED = 16  # the tagger sorts the predicates of this many batches together: less padding, and fewer shapes
_LONG = 40  # words; a longer argument has so many possible ends that none is likely, so no threshold drops it


class TextModel(ParsingModel):
    """With a `tree_tagger`, a sentence that comes with a tree is tagged by constituents; all others by words."""

    def __init__(self, network: TextNetwork, dtype: torch.dtype = torch.float32) -> None:
        self.network, self.dtype = network, dtype  # `dtype` is that of mixed precision, while the weights train
        self.language = network.tokeniser.language
        self.threshold = 0.0  # the least score of an argument
        self.calibration = Calibration()
        self.tree_tagger: ChunkModel | None = None

    @contextmanager
    def inference(self) -> Iterator[None]:
        with torch.inference_mode(), mixed_precision(self.network.device, self.dtype):
            yield

    def label(self, sentences: Sequence[Sentence], *, trees: bool = False) -> list[Sentence]:
        results = [replace(s, frames=()) if s.frames else s for s in sentences]
        by_tree = self.tree_tagger is not None and any(sentence.tree for sentence in sentences)
        segmenter = Segmenter(self.network, self.lexicon, keep_token_vectors=by_tree)
        with self.inference():
            for segmentation in segmenter(sentences, 1 if by_tree else _POOLED):
                labelled = self._label(segmentation)
                if trees:
                    labelled = self.parse(segmentation, labelled)
                for index, sentence in zip(segmentation.indices, labelled, strict=True):
                    results[index] = sentence
        return results

    def _label(self, segmentation: Segmentation) -> list[Sentence]:
        sentences, roles = segmentation.sentences, self.network.roles
        by_tree = [i for i, sentence in enumerate(sentences) if sentence.tree and self.tree_tagger]
        by_words = sorted(set(range(len(sentences))) - set(by_tree))
        found = find_arguments(self.network, segmentation, owners(segmentation, by_words))
        scores = self.calibration([item[-1] for item in found])
        arguments: dict[Owner, list[Argument]] = {}
        for (owner, role, first, last, _), score in zip(found, scores, strict=True):
            if score >= self.threshold or last - first > _LONG:
                sentence = sentences[owner[0]]
                if trimmed := argument(sentence.text, sentence.words, first, last, roles[role], score):
                    arguments.setdefault(owner, []).append(trimmed)
        labelled = list(sentences)
        for i in by_words:
            frames = [Frame(f.predicate, tuple(arguments.get((i, k), ()))) for k, f in enumerate(sentences[i].frames)]
            labelled[i] = replace(sentences[i], frames=tuple(frames))
        if by_tree and self.tree_tagger:
            starts = segmentation.word_starts
            edges = [segmentation.word_edges[starts[i] : starts[i + 1] + 1] for i in by_tree]
            tagged = self.tree_tagger.label_encoded([sentences[i] for i in by_tree], segmentation.token_vectors, edges)
            for i, sentence in zip(by_tree, tagged, strict=True):
                labelled[i] = sentence
        return labelled

    def parse(self, segmentation: Segmentation, sentences: list[Sentence]) -> list[Sentence]:
        """Give a tree to each of `sentences`, which are those of `segmentation`, that has none."""
        bare = [(int(row), s.words) for row, s in zip(segmentation.word_starts, sentences, strict=False) if not s.tree]
        if bare and len(self.network.parser.labels) == 1:
            raise SrlError("this model cannot parse, since its training corpus had no trees")
        trees = iter(self.network.parser.parse(segmentation.word_vectors, bare) if bare else ())
        return [sentence if sentence.tree else replace(sentence, tree=next(trees)) for sentence in sentences]

    def save(self, folder: Path) -> None:
        network = self.network
        settings = {
            "roles": network.roles,
            "threshold": self.threshold,
            "calibration": self.calibration,
            "heads": network.settings.model_dump(),
            "phrases": network.parser.labels[1:],
            "pos_tags": network.pos_tags,
            "language": self.language,
            "clitics": network.tokeniser.clitics,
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
        return TextNetwork(
            build_encoder(settings["encoder"]),
            settings["roles"],
            settings["phrases"],
            HeadSettings(**settings["heads"]),
            settings.get("pos_tags", WORD_TAGS),
            Tokeniser(settings.get("language", "vi"), settings.get("clitics", ())),
        )

    model = TextModel(lower_precision(from_arrays(build, checkpoint.arrays, "text.").to(place), dtype))
    model.threshold, model.calibration = settings["threshold"], Calibration(*settings.get("calibration", ()))
    if "tree_tagger" in settings:
        model.tree_tagger = ChunkModel.unpack(settings["tree_tagger"], checkpoint.arrays, place, dtype)
    return model
