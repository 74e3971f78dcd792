"""Which units and features should tag raw text? Train each choice on the embedded encoder and parser; score on dev."""

import statistics
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from srl_neural import Sentence
from srl_neural.corpora import whole_sentences
from srl_neural.corpora.text_corpus import text_corpus
from srl_neural.models.chunk.network import ChunkSettings
from srl_neural.syntax.chunks import Group
from srl_neural.training.loop import Schedule
from srl_neural.training.recipes.base import Run
from srl_neural.training.recipes.chunk.recipe import TreeTagger
from srl_neural.training.validation import f1
from srl_neural.training.warm_start import text_model, with_trees

SEEDS = (1, 2)
NO_FEATURES: tuple[Group, ...] = ("constituents", "function_tags", "clusters")
CHOICES = {
    "constituents, with features": ChunkSettings(units="constituents"),
    "constituents, without": ChunkSettings(units="constituents", without=NO_FEATURES),
    "words, with features": ChunkSettings(units="words"),
    "words, without": ChunkSettings(units="words", without=NO_FEATURES),
}


def compare_units() -> Iterator[tuple[str, float]]:
    """Each choice with its mean F1, from raw text, on the treebank's dev sentences."""
    corpus, model, gold = text_corpus(), text_model(), whole_sentences.load("dev")
    raw = [Sentence(sentence.text) for sentence in gold]

    def parsed(sentences: list[Sentence]) -> list[Sentence]:
        return with_trees([replace(sentence, words=(), tree=None) for sentence in sentences], model)

    corpora, dev = {"guide": parsed(corpus.labelled)}, parsed(gold)
    encoders = [model.network.encoder.requires_grad_(False)]
    for name, settings in CHOICES.items():
        scores = []
        for seed in SEEDS:
            recipe = TreeTagger(network=settings, training=Schedule(epochs=6, batch_size=768, learning_rate=3e-3))
            with tempfile.TemporaryDirectory() as folder:
                run = Run(workspace=Path(folder), device="cpu", progress=False)
                model.tree_tagger = recipe.fit_tagger(corpora, dev, run, seed=seed, encoders=encoders, borrowed=True)
            scores.append(f1(gold, model.label(model.label(raw, trees=True))))
        yield name, statistics.mean(scores)
    yield "the embedded model's word tagger", f1(gold, model.label(raw))
