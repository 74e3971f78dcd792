"""Train a model of raw text on gold labels, from a pretrained encoder or from another text model."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal

import torch
from pydantic import Field

from srl_neural.core.errors import SrlError
from srl_neural.core.sentence import Sentence, Word
from srl_neural.corpora.text_corpus import text_corpus
from srl_neural.models.nn.batching import shuffled
from srl_neural.models.nn.devices import pick_dtype
from srl_neural.models.text.model import TextModel
from srl_neural.models.text.network import HeadSettings, TextNetwork
from srl_neural.training.loop import Schedule, fit, seeded, training_device
from srl_neural.training.recipes.base import Recipe, Run
from srl_neural.training.recipes.gold_tags import role_names
from srl_neural.training.recipes.text.examples import Example, gold_example, guessed_example, phrase_labels
from srl_neural.training.recipes.text.noise import Noise, as_typed
from srl_neural.training.recipes.text.objective import TextObjective
from srl_neural.training.validation import best_threshold, f1, hold_out
from srl_neural.training.warm_start import EncoderSettings, text_model, with_trees


def fit_text_model(
    objective: TextObjective,
    examples: Callable[[int], Sequence[Example]],
    dev: Sequence[Sentence],
    schedule: Schedule,
    noise: Noise,
    run: Run,
    *,
    name: str,
    seed: int,
) -> TextModel:
    """Train on the `examples` of each epoch. `dev`, from its text alone, stops training and sets the threshold."""
    device = training_device(run)
    objective.to(device)
    model = TextModel(objective.network, 0.0, dtype=pick_dtype(device, schedule.precision))
    raw = [Sentence(sentence.text) for sentence in dev]

    def batches(epoch: int, rng: random.Random) -> list[list[Example]]:
        typed = as_typed(examples(epoch), noise, len(model.network.roles), rng)
        lengths = [model.network.encoder.length(example.tokens) for example in typed]
        return shuffled(typed, lengths, schedule.batch_size, rng)

    fit(objective, batches, (lambda: f1(dev, model.label(raw))) if dev else None, schedule, run, name=name, seed=seed)
    model.threshold = best_threshold(dev, model.label(raw))
    return model


def _cut_at_arguments(words: Sequence[Word], gold: Sentence) -> tuple[Word, ...]:
    edges = {edge for frame in gold.frames for a in frame.arguments for edge in (a.start, a.end)}
    pieces = []
    for word in words:
        for start, end in pairwise([word.start, *sorted(e for e in edges if word.start < e < word.end), word.end]):
            if text := gold.text[start:end].strip():
                start = gold.text.index(text, start)
                pieces.append(Word(text, start, start + len(text), word.pos))
    return tuple(pieces)


def with_words(sentences: Sequence[Sentence], model: TextModel) -> list[Sentence]:
    """Give the model's words, cut to fit the gold frames, to the sentences that have none."""
    found = iter(model.label([sentence for sentence in sentences if not sentence.words]))
    return [s if s.words else replace(s, words=_cut_at_arguments(next(found).words, s)) for s in sentences]


def _completed(sentences: Sequence[Sentence], start: TextModel | None) -> list[Sentence]:
    """Fill in the words, POS and trees that a corpus lacks, so that no head goes untrained or forgets its job."""
    if all(sentence.tree for sentence in sentences):
        return [sentence for sentence in sentences if sentence.words]
    model = start or text_model()
    return [sentence for sentence in with_trees(with_words(sentences, model), model) if sentence.words]


@torch.no_grad()
def _with_roles(network: TextNetwork, roles: list[str]) -> TextNetwork:
    """Swap the output layer for one over `roles`, keeping what the network knows of those that it had."""
    old, new = network.tagger.output, torch.nn.Linear(network.tagger.output.in_features, 1 + 2 * len(roles))
    kept = [(roles.index(role), index) for index, role in enumerate(network.roles) if role in roles]
    rows = [(0, 0), *((1 + a + i * len(roles), 1 + b + i * len(network.roles)) for a, b in kept for i in (0, 1))]
    for to, source in rows:
        new.weight[to], new.bias[to] = old.weight[source], old.bias[source]
    network.tagger.output, network.roles = new, roles
    return network


class TextRecipe(Recipe):
    kind: Literal["text"] = "text"
    encoder: EncoderSettings = EncoderSettings()  # if it names a text model, that model's heads are kept too
    heads: HeadSettings = HeadSettings()
    training: Schedule = Schedule()
    noise: Noise = Noise()
    tree_share: float = Field(default=0.4, ge=0, le=1)  # of the trees without roles, the share in each epoch
    held_out: float = Field(default=0.08, ge=0, lt=1)  # of a user's corpus, the share that stops training early

    def fit(self, sentences: Sequence[Sentence] | None, run: Run) -> TextModel:
        start = text_model(run.start_from) if run.start_from else self.encoder.own_model()
        if sentences is None:
            labelled, unlabelled, dev, _, unsegmented = text_corpus(run.fold)
            guessed = with_words(unsegmented, start or text_model())
        else:
            unlabelled, guessed = [], []
            labelled, dev = hold_out(_completed(sentences, start), self.held_out)
        roles = role_names([*labelled, *guessed])
        if not roles:
            raise SrlError("nothing to learn: no predicate of the training data has an argument")
        with seeded(self.seed):
            if start:
                network = _with_roles(start.network, roles)
            else:
                network = TextNetwork(self.encoder.build(), roles, phrase_labels([*labelled, *unlabelled]), self.heads)
            objective = TextObjective(network)
        always, sometimes = (
            [gold_example(sentence, network) for sentence in group] for group in (labelled, unlabelled)
        )
        always += [guessed_example(sentence, network) for sentence in guessed]
        random.Random(self.seed).shuffle(sometimes)
        share = round(self.tree_share * len(sometimes))

        def examples(epoch: int) -> list[Example]:
            return always + [sometimes[(epoch * share + k) % len(sometimes)] for k in range(share)]

        return fit_text_model(objective, examples, dev, self.training, self.noise, run, name="text", seed=self.seed)
