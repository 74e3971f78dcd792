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
from srl_neural.models.devices import pick_dtype
from srl_neural.models.text_model import TextModel
from srl_neural.models.text_network import HeadSettings, TextNetwork
from srl_neural.training.gold_tags import role_names
from srl_neural.training.loop import Schedule, fit, seeded, training_device
from srl_neural.training.recipe import Recipe, Run
from srl_neural.training.starting import EncoderSettings, text_model, with_trees
from srl_neural.training.text_objective import Example, TextObjective, gold_example, phrase_labels, shuffled_batches
from srl_neural.training.validation import best_threshold, f1, hold_out


def fit_text_model(
    objective: TextObjective,
    examples: Callable[[int], Sequence[Example]],
    dev: Sequence[Sentence],
    schedule: Schedule,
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

    def batches(epoch: int, chance: random.Random) -> list[list[Example]]:
        return shuffled_batches(examples(epoch), schedule.batch_size, chance)

    fit(objective, batches, (lambda: f1(dev, model.label(raw))) if dev else None, schedule, run, name=name, seed=seed)
    model.threshold = best_threshold(dev, model.label(raw))
    return model


def _cut_at_arguments(words: Sequence[Word], gold: Sentence) -> tuple[Word, ...]:
    edges = {edge for frame in gold.frames for a in frame.arguments for edge in (a.start, a.end)}
    pieces = []
    for word in words:
        spaces = [word.start + at for at, character in enumerate(word.text) if character == " "]
        cuts = [word.start - 1, *(at for at in spaces if at in edges or at + 1 in edges), word.end]
        pieces += [
            Word(gold.text[a + 1 : b], a + 1, b, word.pos) for a, b in pairwise(cuts) if gold.text[a + 1 : b].strip()
        ]
    return tuple(pieces)


def _completed(sentences: Sequence[Sentence], start: TextModel | None) -> list[Sentence]:
    """Fill in the words, POS and trees that a corpus lacks, so that no head goes untrained or forgets its job."""
    if all(sentence.tree for sentence in sentences):
        return [sentence for sentence in sentences if sentence.words]
    model = start or text_model()
    found = iter(model.label([sentence for sentence in sentences if not sentence.words]))
    segmented = [s if s.words else replace(s, words=_cut_at_arguments(next(found).words, s)) for s in sentences]
    return [sentence for sentence in with_trees(segmented, model) if sentence.words]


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
    tree_share: float = Field(default=0.4, ge=0, le=1)  # of the trees without roles, the share in each epoch
    held_out: float = Field(default=0.08, ge=0, lt=1)  # of a user's corpus, the share that stops training early

    def fit(self, sentences: Sequence[Sentence] | None, run: Run) -> TextModel:
        start = text_model(run.start_from) if run.start_from else self.encoder.own_model()
        if sentences is None:
            labelled, unlabelled, dev, _ = text_corpus(run.fold)
        else:
            unlabelled = []
            labelled, dev = hold_out(_completed(sentences, start), self.held_out)
        roles = role_names(labelled)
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
        random.Random(self.seed).shuffle(sometimes)
        share = round(self.tree_share * len(sometimes))

        def examples(epoch: int) -> list[Example]:
            return always + [sometimes[(epoch * share + k) % len(sometimes)] for k in range(share)]

        return fit_text_model(objective, examples, dev, self.training, run, name="text", seed=self.seed)
