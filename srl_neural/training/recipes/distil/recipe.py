"""Distil a large text model into a small one, and give that a constituent tagger: the embedded model's recipe."""

import hashlib
import os
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Literal

from pydantic import PositiveInt
from rich.console import Console
from rich.progress import track

from srl_neural.core.errors import SrlError
from srl_neural.core.sentence import Sentence
from srl_neural.corpora import propbank, treebank
from srl_neural.corpora.plain_text import unlabelled_sentences
from srl_neural.corpora.raw_text import listed_sentences, plain_paragraphs
from srl_neural.corpora.text_corpus import HELD_OUT_FOLD, TextCorpus, text_corpus
from srl_neural.models.checkpoint import DESCRIPTION
from srl_neural.models.text.model import TextModel
from srl_neural.models.text.network import HeadSettings, TextNetwork
from srl_neural.training.loop import Schedule
from srl_neural.training.processes import seeded
from srl_neural.training.recipes.base import Recipe, Run
from srl_neural.training.recipes.chunk.recipe import TreeTagger
from srl_neural.training.recipes.distil.doubts import ignore_contradicted_edges
from srl_neural.training.recipes.distil.shards import Shards
from srl_neural.training.recipes.distil.student import StudentSettings, new_student
from srl_neural.training.recipes.text.examples import Example
from srl_neural.training.recipes.text.fitting import fit_text_model
from srl_neural.training.recipes.text.noise import Noise
from srl_neural.training.recipes.text.objective import TextObjective
from srl_neural.training.recipes.text.teacher import taught_frames
from srl_neural.training.warm_start import text_model

_SHARD = 4000  # sentences


class DistilRecipe(Recipe):
    kind: Literal["distilled"] = "distilled"
    teacher: Path  # a trained text model
    texts: tuple[Path, ...]  # plain text for it to label, besides that of the corpora
    exclude: tuple[Path, ...] = ()  # more sentences to keep out of training: one a line, or as JSON Lines
    shards: Path | None = None  # keep the teacher's labels in this folder, for other students
    sentences: PositiveInt = 100_000  # unlabelled ones
    teacher_size: PositiveInt = 192  # components of the teacher's vectors that the student learns
    gold_repeats: PositiveInt = 2  # how often each epoch has the sentences with gold roles or trees
    student: StudentSettings = StudentSettings()
    heads: HeadSettings = HeadSettings()
    noise: Noise = Noise()
    training: Schedule = Schedule()
    trees: TreeTagger = TreeTagger()

    def fit(self, sentences: Sequence[Sentence] | None, run: Run) -> TextModel:
        if sentences is not None or run.start_from or run.fold not in (None, HELD_OUT_FOLD):
            raise SrlError(
                "a distilled model learns from its teacher; for --data or --start-from use configs/finetune.toml"
            )
        if int(os.environ.get("WORLD_SIZE", 1)) > 1:
            raise SrlError("distilling runs in one process; start it without torchrun or accelerate")
        corpus = text_corpus(exclude=listed_sentences(self.exclude))
        teacher = text_model(self.teacher, run.device, self.training.precision)
        gold, plain = self.examples(teacher, corpus, run)
        ignore_contradicted_edges(plain, gold[: len(corpus.labelled) + len(corpus.unlabelled)])
        model = self.fit_student(teacher.network, gold, plain, corpus, run)
        self.add_tree_tagger(model, gold, corpus, run)
        return model

    def examples(self, teacher: TextModel, corpus: TextCorpus, run: Run) -> tuple[list[Example], list[Example]]:
        """The teacher's examples from the sentences with gold roles or trees, and from plain text."""
        gold = [*corpus.labelled, *corpus.unlabelled, *chain.from_iterable(corpus.open_text.values())]
        texts = unlabelled_sentences(plain_paragraphs(self.texts), corpus, self.seed)
        plain = [Sentence(text) for text in islice(texts, self.sentences)]
        teacher_hash = hashlib.sha256((self.teacher / DESCRIPTION).read_bytes()).hexdigest()[:12]
        folder = (self.shards or run.workspace) / f"{teacher_hash}-{self.teacher_size}"
        shards = Shards(folder, teacher, gold[:: max(len(gold) // 600, 1)], self.teacher_size)

        def label(sentences: list[Sentence], name: str) -> list[Example]:
            starts = range(0, len(sentences), _SHARD)
            shown = track(starts, name, console=Console(stderr=True), disable=not run.progress, transient=True)
            return [example for start in shown for example in shards.examples(sentences[start : start + _SHARD])]

        return label(gold, "teacher: labelled text"), label(plain, "teacher: plain text")

    def fit_student(
        self, teacher: TextNetwork, gold: list[Example], plain: list[Example], corpus: TextCorpus, run: Run
    ) -> TextModel:
        with seeded(self.seed):
            encoder = new_student(gold + plain, self.student)
            network = TextNetwork(encoder, teacher.roles, teacher.parser.labels[1:], self.heads)
            objective = TextObjective(network, min(self.teacher_size, teacher.encoder.size))
        examples = gold * self.gold_repeats + plain
        return fit_text_model(
            objective, lambda _: examples, corpus.dev, self.training, self.noise, run, name="student", seed=self.seed
        )

    def add_tree_tagger(self, model: TextModel, gold: list[Example], corpus: TextCorpus, run: Run) -> None:
        """The encoder stays as it is, so it never learns from the PropBank's labels."""
        taught = {tuple(example.tokens): example for example in gold}
        # Users' trees come with names whole or in syllables, so half of these are left as published.
        published = {sentence.text: sentence for sentence in treebank.sentences().values()}
        trees = []
        for index, sentence in enumerate(corpus.unlabelled):
            frames = taught_frames(sentence, taught[tuple(model.network.tokeniser.cut(sentence).texts)], model.network)
            trees.append(replace(published[sentence.text] if index % 2 else sentence, frames=frames))
        corpora = {"guide": [*corpus.labelled, *trees], "propbank": propbank.training_set(HELD_OUT_FOLD, restored=True)}
        dev = [sentence for sentence in corpus.dev if sentence.tree]
        encoders = [model.network.encoder.requires_grad_(False)]
        model.tree_tagger = self.trees.fit_tagger(
            corpora, dev, run, seed=self.seed, encoders=encoders, borrowed=True, name="trees"
        )
