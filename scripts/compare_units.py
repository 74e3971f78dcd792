"""Which units and features should tag raw text? Train each choice on the embedded encoder and parser; score on dev."""

import statistics
import tempfile
from dataclasses import replace
from pathlib import Path

from srl_neural import Sentence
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


def main() -> None:
    corpus, model = text_corpus(), text_model()
    raw = [Sentence(sentence.text) for sentence in corpus.dev]

    def parsed(gold: list[Sentence]) -> list[Sentence]:
        return with_trees([replace(sentence, words=(), tree=None) for sentence in gold], model)

    corpora, dev, encoders = (
        {"guide": parsed(corpus.labelled)},
        parsed(corpus.dev),
        [model.network.encoder.requires_grad_(False)],
    )
    print("| units and features | F1 on dev |\n| --- | --- |")

    for name, settings in CHOICES.items():
        scores = []
        for seed in SEEDS:
            recipe = TreeTagger(network=settings, training=Schedule(epochs=6, batch_size=768, learning_rate=3e-3))
            with tempfile.TemporaryDirectory() as folder:
                run = Run(workspace=Path(folder), device="cpu", progress=False)
                model.tree_tagger = recipe.fit_tagger(corpora, dev, run, seed=seed, encoders=encoders, borrowed=True)
            scores.append(f1(corpus.dev, model.label(model.label(raw, trees=True))))
        print(f"| {name} | {statistics.mean(scores):.1f} |", flush=True)
    print(f"| the embedded model's own tagger of words | {f1(corpus.dev, model.label(raw)):.1f} |")


if __name__ == "__main__":
    main()
