"""Train the constituent tagger."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal

import torch
from pydantic import Field, NonNegativeInt

from srl_neural.core.errors import SrlError
from srl_neural.core.sentence import Sentence
from srl_neural.core.settings import Section
from srl_neural.corpora import propbank
from srl_neural.corpora.text_corpus import text_corpus
from srl_neural.models.chunk.model import CORPUS, ChunkModel, frame_chunks, word_edges
from srl_neural.models.chunk.network import ChunkSettings
from srl_neural.models.encoders.base import Encoder
from srl_neural.models.nn.batching import shuffled
from srl_neural.models.nn.devices import mixed_precision, pick_dtype
from srl_neural.syntax.chunks import FEATURES, GROUPS, Chunks
from srl_neural.training.loop import Schedule, fit
from srl_neural.training.processes import seeded, training_device
from srl_neural.training.recipes.base import Recipe, Run
from srl_neural.training.recipes.chunk.objective import ChunkObjective, Proposition
from srl_neural.training.recipes.gold_tags import gold_tags, role_names
from srl_neural.training.recipes.tree_corpus import clusters_for, with_missing_trees
from srl_neural.training.validation import FEWEST_TO_TUNE, best_threshold, f1, fit_calibration, hold_out
from srl_neural.training.warm_start import EncoderSettings

_TRIAL_THRESHOLD = 0.35  # for the scores during training; the final one is chosen afterwards
_SMALL_CORPUS = 500  # predicates; below this, even a value that occurs once is worth a vector


def _feature_values(chunks: Sequence[Chunks], settings: ChunkSettings) -> dict[str, Sequence[str | int]]:
    least = 1 if len(chunks) < _SMALL_CORPUS else 2
    left_out = {name for group in settings.without for name in GROUPS[group]}
    counts = Counter(
        pair for item in chunks for unit in range(len(item.ranges)) for pair in item.features(unit).items()
    )
    values: dict[str, list[str | int]] = {name: [] for name in FEATURES}
    for (name, value), count in counts.items():
        if count >= least:
            values[name].append(value)
    return {name: known for name, known in values.items() if name not in left_out}


class TreeTagger(Section):
    """How to train a chunk model, alone or as part of a text model."""

    network: ChunkSettings = ChunkSettings()
    training: Schedule = Schedule(threads=1, precision="float32")
    threshold: float | None = Field(default=None, ge=0, le=1)  # an argument's least probability; None: tuned
    final_epochs: NonNegativeInt = 0  # with several corpora, this many last epochs see only the first
    clusters: Path | None = None  # the output of `srl-neural clusters`, in place of the shipped one

    def fit_tagger(
        self,
        corpora: Mapping[str, Sequence[Sentence]],
        dev: Sequence[Sentence],
        run: Run,
        *,
        seed: int,
        encoders: Sequence[Encoder] = (),
        borrowed: bool = False,
        name: str = "chunks",
        language: str = "vi",
    ) -> ChunkModel:
        """The model follows the first of `corpora`. A `borrowed` encoder belongs to a text model, and is not stored."""
        clusters, network = clusters_for(language, self.clusters), self.network
        if not clusters.words:
            network = network.model_copy(update={"without": (*network.without, "clusters")})
        sentences = [sentence for corpus in corpora.values() for sentence in corpus if sentence.frames]
        owners = [corpus_name for corpus_name, corpus in corpora.items() for sentence in corpus if sentence.frames]
        found = [
            (index, frame, item)
            for index, sentence in enumerate(sentences)
            for frame, item in zip(sentence.frames, frame_chunks(sentence, clusters, network), strict=True)
            if item
        ]
        roles = role_names(sentences)
        if not found or not roles:
            raise SrlError("nothing to learn: no predicate of the training data has an argument")
        values = _feature_values([item for _, _, item in found], network) | {CORPUS: list(corpora)}
        dev = [sentence for sentence in dev if sentence.frames]
        device = training_device(run)
        with seeded(seed, self.training.threads):
            own, borrowed_size = ((), encoders[0].size) if borrowed else (encoders, 0)
            model = ChunkModel(network, roles, values, clusters, own, borrowed_size, language).to(device)
            model.dtype = pick_dtype(device, self.training.precision)
            tokens = [model.tokens(sentence) for sentence in [*sentences, *dev]]
            with mixed_precision(device, model.dtype):
                objective = ChunkObjective(model, encoders, tokens)
            propositions: list[Proposition] = []
            for corpus_name in corpora:
                part = [entry for entry in found if owners[entry[0]] == corpus_name]
                encoded = model.encode([item for _, _, item in part], corpus_name)
                for (index, frame, item), units in zip(part, encoded, strict=True):
                    propositions.append(
                        Proposition(index, units, gold_tags(sentences[index], frame, item.ranges, roles))
                    )
            lengths = [len(proposition.tags) for proposition in propositions]
            own_count = sum(owners[index] == owners[0] for index, _, _ in found)

            def batches(epoch: int, rng: random.Random) -> list[list[Proposition]]:
                used = own_count if epoch >= self.training.epochs - self.final_epochs else len(propositions)
                return shuffled(propositions[:used], lengths[:used], self.training.batch_size, rng)

            def label_dev() -> list[Sentence]:
                with torch.inference_mode(), mixed_precision(device, model.dtype):
                    if not encoders:
                        return model.label_encoded(dev, None, ())
                    vectors = objective.vectors(range(len(sentences), len(tokens)))
                    return model.label_encoded(dev, vectors, word_edges(tokens[len(sentences) :]))

            model.threshold = _TRIAL_THRESHOLD if self.threshold is None else self.threshold
            validate = (lambda: f1(dev, label_dev())) if dev else None
            fit(objective, batches, validate, self.training, run, name=name, seed=seed)
            if self.threshold is None:
                model.threshold = 0.0
                model.calibration = (
                    fit_calibration(dev, label_dev()) if len(dev) >= FEWEST_TO_TUNE else model.calibration
                )
                model.threshold = best_threshold(dev, label_dev()) if dev else 0.0
        return model


class ChunkEncoder(EncoderSettings):
    frozen: bool = False

    def build_for_words(self, language: str) -> Encoder:
        encoder = self.build(language, words_given=True)
        return encoder.requires_grad_(False) if self.frozen else encoder


class ChunkRecipe(Recipe, TreeTagger):
    kind: Literal["chunks"] = "chunks"
    encoders: tuple[ChunkEncoder, ...] = ()
    held_out: float = Field(default=0.08, ge=0, lt=1)  # the share of the training data that stops training early
    restored: bool = True  # also train on the propositions that lost a name
    model_labelled: bool = False  # also train on the whole sentences, as a corpus with conventions of its own

    def fit(self, sentences: Sequence[Sentence] | None, run: Run) -> ChunkModel:
        language = self.language_of(sentences)
        if self.model_labelled and language != "vi":
            raise SrlError("the corpus is not Vietnamese, and model_labelled would add Vietnamese sentences to it")
        if sentences is None:
            sentences = propbank.training_set(run.fold, restored=self.restored)
        sentences, dev = (with_missing_trees(part, language, run.start_from) for part in (sentences, run.dev))
        training, dev = (sentences, dev) if dev else hold_out(sentences, self.held_out)
        corpora = {"main": training}
        if self.model_labelled:
            corpora["whole sentences"] = text_corpus(run.fold).labelled
        settings = [ChunkEncoder(name=str(run.start_from))] if run.start_from else self.encoders
        with seeded(self.seed):
            encoders = [encoder.build_for_words(language) for encoder in settings]
        return self.fit_tagger(corpora, dev, run, seed=self.seed, encoders=encoders, language=language)
