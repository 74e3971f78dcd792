"""Distil a large text model into a small one, and give that a tagger of trees: the recipe of the embedded model."""

import json
import os
from collections.abc import Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Literal

from pydantic import PositiveInt
from rich.console import Console
from rich.progress import track

from srl_neural.core.errors import SrlError
from srl_neural.core.files import read_lines, replacing
from srl_neural.core.sentence import Sentence
from srl_neural.corpora import propbank, treebank
from srl_neural.corpora.plain_text import choose_sentences
from srl_neural.corpora.text_corpus import HELD_OUT_FOLD, TextCorpus, text_corpus
from srl_neural.models.text.model import TextModel
from srl_neural.models.text.network import HeadSettings, TextNetwork
from srl_neural.training.loop import Schedule, seeded
from srl_neural.training.recipes.base import Recipe, Run
from srl_neural.training.recipes.chunk.recipe import TreeTagger
from srl_neural.training.recipes.distil.shards import Teacher, load_examples, save_examples
from srl_neural.training.recipes.distil.student import StudentSettings, new_student
from srl_neural.training.recipes.text.examples import Example
from srl_neural.training.recipes.text.noise import Noise
from srl_neural.training.recipes.text.objective import TextObjective
from srl_neural.training.recipes.text.recipe import fit_text_model
from srl_neural.training.warm_start import text_model

_PART = 4000  # sentences in one file of the teacher's labels


class DistilRecipe(Recipe):
    kind: Literal["distilled"] = "distilled"
    teacher: Path  # a trained text model
    texts: tuple[Path, ...]  # plain text for it to label
    sentences: PositiveInt = 100_000  # how many of theirs
    teacher_size: PositiveInt = 192  # components of the teacher's vectors that the student learns
    treebank_repeats: PositiveInt = 2  # in each epoch
    student: StudentSettings = StudentSettings()
    heads: HeadSettings = HeadSettings()
    training: Schedule = Schedule()
    noise: Noise = Noise()
    trees: TreeTagger = TreeTagger()

    def fit(self, sentences: Sequence[Sentence] | None, run: Run) -> TextModel:
        if sentences is not None or run.start_from or run.fold not in (None, HELD_OUT_FOLD):
            raise SrlError(
                "a distilled model learns from its teacher; for --data or --start-from use configs/finetune.toml"
            )
        if int(os.environ.get("WORLD_SIZE", 1)) > 1:
            raise SrlError("distilling runs in one process; start it without torchrun or accelerate")
        corpus = text_corpus()
        teacher = text_model(self.teacher, run.device, self.training.precision)
        model = self.fit_student(teacher, corpus, run)
        self.add_tree_tagger(model, teacher, corpus, run)
        return model

    def _lessons(self, model: TextModel, corpus: TextCorpus, run: Run) -> tuple[list[Example], list[Example]]:
        """The teacher's examples from the treebank, and from plain text."""
        trees = [*corpus.labelled, *corpus.unlabelled]
        listing = run.workspace / "sentences.json"
        if not listing.exists():
            lines = chain.from_iterable(map(read_lines, self.texts))
            with replacing(listing) as path:
                path.write_text(json.dumps(choose_sentences(lines, trees, corpus.held_out, self.sentences, self.seed)))
        plain = [Sentence(text) for text in json.loads(listing.read_bytes())[: self.sentences]]
        teacher = cache(lambda: Teacher(model, trees[::12], self.teacher_size))
        parts = [trees, *(plain[start : start + _PART] for start in range(0, len(plain), _PART))]
        paths = [run.workspace / f"lesson-{number}.safetensors" for number in range(len(parts))]
        todo = [(part, path) for part, path in zip(parts, paths, strict=True) if not path.exists()]
        for part, path in track(
            todo, "teacher", console=Console(stderr=True), disable=not run.progress, transient=True
        ):
            save_examples(teacher().examples(part), path)
        return load_examples(paths[0]), [example for path in paths[1:] for example in load_examples(path)]

    def fit_student(self, teacher: TextModel, corpus: TextCorpus, run: Run) -> TextModel:
        gold, plain = self._lessons(teacher, corpus, run)
        with seeded(self.seed):
            encoder = new_student(gold + plain, self.student)
            network = TextNetwork(encoder, teacher.network.roles, teacher.network.parser.labels[1:], self.heads)
            objective = TextObjective(network, min(self.teacher_size, teacher.network.encoder.size))
        examples = gold * self.treebank_repeats + plain
        return fit_text_model(
            objective, lambda _: examples, corpus.dev, self.training, self.noise, run, name="student", seed=self.seed
        )

    def add_tree_tagger(self, model: TextModel, teacher: TextModel, corpus: TextCorpus, run: Run) -> None:
        """The encoder stays as it is, so it never learns from the PropBank's labels."""
        # Users' trees come with names whole or in syllables, so half of these are left as published.
        published = {sentence.text: sentence for sentence in treebank.sentences().values()}
        unlabelled = [published[s.text] if index % 2 else s for index, s in enumerate(corpus.unlabelled)]
        corpora = {
            "guide": [*corpus.labelled, *teacher.label(unlabelled)],
            "propbank": propbank.training_set(HELD_OUT_FOLD, restored=True),
        }
        encoders = [model.network.encoder.requires_grad_(False)]
        model.tree_tagger = self.trees.fit_tagger(
            corpora, corpus.dev, run, seed=self.seed, encoders=encoders, borrowed=True, name="trees"
        )
