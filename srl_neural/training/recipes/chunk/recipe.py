"""Train the tagger of trees."""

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
from srl_neural.core.tokens import word_tokens
from srl_neural.corpora import propbank
from srl_neural.corpora.text_corpus import text_corpus
from srl_neural.models.chunk.model import CORPUS, ChunkModel, frame_chunks, word_edges
from srl_neural.models.chunk.network import ChunkSettings
from srl_neural.models.encoders.base import Encoder
from srl_neural.models.nn.batching import shuffled
from srl_neural.models.nn.devices import mixed_precision, pick_dtype
from srl_neural.models.word_clusters import load_clusters
from srl_neural.syntax.chunks import FEATURES, Chunks
from srl_neural.training.loop import Schedule, fit
from srl_neural.training.processes import seeded, training_device
from srl_neural.training.recipes.base import Recipe, Run
from srl_neural.training.recipes.chunk.objective import ChunkObjective, Proposition
from srl_neural.training.recipes.gold_tags import gold_tags, role_names
from srl_neural.training.validation import best_threshold, f1, hold_out
from srl_neural.training.warm_start import EncoderSettings, text_model, with_trees

_SMALL_CORPUS = 500  # predicates; below this, even a value that occurs once is worth a vector


def _feature_values(chunks: Sequence[Chunks], settings: ChunkSettings) -> dict[str, Sequence[str | int]]:
    least = 1 if len(chunks) < _SMALL_CORPUS else 2
    columns = zip(*(row for item in chunks for row in item.rows), strict=True)
    return {
        name: [value for value, count in Counter(column).items() if count >= least]
        for (name, groups), column in zip(FEATURES.items(), columns, strict=True)
        if not any(group in settings.without for group in groups)
    }


class TreeTagger(Section):
    """How to train a chunk model, be it a model of its own or part of a text model."""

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
    ) -> ChunkModel:
        """The model follows the first of `corpora`. A `borrowed` encoder belongs to a text model, and is not stored."""
        clusters = load_clusters(self.clusters)
        sentences = [sentence for corpus in corpora.values() for sentence in corpus if sentence.frames]
        owners = [corpus_name for corpus_name, corpus in corpora.items() for sentence in corpus if sentence.frames]
        found = [
            (index, frame, item)
            for index, sentence in enumerate(sentences)
            for frame, item in zip(sentence.frames, frame_chunks(sentence, clusters, self.network), strict=True)
            if item
        ]
        roles = role_names(sentences)
        if not found or not roles:
            raise SrlError("nothing to learn: no predicate of the training data has an argument")
        values = _feature_values([item for _, _, item in found], self.network) | {CORPUS: list(corpora)}
        dev = [sentence for sentence in dev if sentence.frames]
        device = training_device(run)
        with seeded(seed, self.training.threads):
            own, borrowed_size = ((), encoders[0].size) if borrowed else (encoders, 0)
            model = ChunkModel(self.network, roles, values, clusters, own, borrowed_size).to(device)
            model.dtype = pick_dtype(device, self.training.precision)
            tokens = [word_tokens(sentence) for sentence in [*sentences, *dev]]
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

            model.threshold = 0.35 if self.threshold is None else self.threshold
            validate = (lambda: f1(dev, label_dev())) if dev else None
            fit(objective, batches, validate, self.training, run, name=name, seed=seed)
            if self.threshold is None:
                model.threshold = 0.0
                model.threshold = best_threshold(dev, label_dev()) if dev else 0.0
        return model


class ChunkEncoder(EncoderSettings):
    frozen: bool = False


class ChunkRecipe(Recipe, TreeTagger):
    kind: Literal["chunks"] = "chunks"
    encoders: tuple[ChunkEncoder, ...] = ()
    held_out: float = Field(default=0.08, ge=0, lt=1)  # the share of the training data that stops training early
    restored: bool = True  # also train on the propositions that lost a name
    model_labelled: bool = False  # also train on the whole sentences, as a corpus with conventions of its own

    def fit(self, sentences: Sequence[Sentence] | None, run: Run) -> ChunkModel:
        if sentences is None:
            sentences = propbank.training_set(run.fold, restored=self.restored)
        elif not all(sentence.tree for sentence in sentences):
            sentences = with_trees(sentences, text_model(run.start_from))
        training, dev = (sentences, run.dev) if run.dev else hold_out(sentences, self.held_out)
        corpora = {"main": training}
        if self.model_labelled:
            corpora["whole sentences"] = text_corpus(run.fold).labelled
        wanted = [ChunkEncoder(name=str(run.start_from))] if run.start_from else self.encoders
        with seeded(self.seed):
            encoders = [w.build().requires_grad_(False) if w.frozen else w.build() for w in wanted]
        return self.fit_tagger(corpora, dev, run, seed=self.seed, encoders=encoders)
