"""Train a text model further on a user's corpus, without harming what it can already do."""

import random
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import torch

from srl_neural.core.sentence import Sentence
from srl_neural.corpora import open_text
from srl_neural.models.text.model import TextModel
from srl_neural.models.text.network import TextNetwork
from srl_neural.training.loop import Schedule
from srl_neural.training.processes import seeded
from srl_neural.training.recipes.base import Run
from srl_neural.training.recipes.gold_tags import role_names
from srl_neural.training.recipes.text.examples import Example, gold_example
from srl_neural.training.recipes.text.fitting import fit_text_model, label_anew
from srl_neural.training.recipes.text.noise import Noise
from srl_neural.training.recipes.text.objective import TextObjective
from srl_neural.training.recipes.text.teacher import teacher_examples
from srl_neural.training.validation import f1

_EPOCH = 600  # sentences; a smaller corpus is filled up to this with the starting model's own labels of other text


@torch.no_grad()
def with_roles(network: TextNetwork, roles: list[str]) -> TextNetwork:
    """Swap the output layer for one over `roles`, keeping what the network knows of those that it had."""
    old, new = network.tagger.output, torch.nn.Linear(network.tagger.output.in_features, 1 + 2 * len(roles))
    kept = [(roles.index(role), index) for index, role in enumerate(network.roles) if role in roles]
    rows = [(0, 0), *((1 + a + i * len(roles), 1 + b + i * len(network.roles)) for a, b in kept for i in (0, 1))]
    if len(kept) == len(network.roles):
        new.bias.fill_(-8)  # a role that is merely added starts out unlikely, so the model starts out as it was
    for to, source in rows:
        new.weight[to], new.bias[to] = old.weight[source], old.bias[source]
    network.tagger.output, network.roles = new, roles
    return network


def _shares_roles(corpus: Sequence[Sentence], roles: Sequence[str]) -> bool:
    """Whether most of the corpus's arguments have one of `roles`. If not, it has a scheme of its own."""
    counts = Counter(a.role for sentence in corpus for frame in sentence.frames for a in frame.arguments)
    return 2 * sum(counts[role] for role in roles) > counts.total()


def fine_tune(
    start: TextModel,
    corpus: Sequence[Sentence],
    dev: Sequence[Sentence],
    schedule: Schedule,
    noise: Noise,
    run: Run,
    *,
    seed: int,
) -> TextModel:
    """A corpus in the model's own roles adds to them. A corpus with a scheme of its own replaces them."""
    own_roles, known = role_names(corpus), start.network.roles
    same_scheme = _shares_roles(corpus, known)
    with seeded(seed):
        network = with_roles(start.network, known + sorted({*own_roles} - {*known}) if same_scheme else own_roles)
        objective = TextObjective(network)
    examples = [gold_example(sentence, network) for sentence in corpus]
    rehearsed: list[Example] = []
    if same_scheme and start.language == "vi" and len(corpus) < _EPOCH:
        rehearsed = teacher_examples(start, [Sentence(sentence.text) for sentence in open_text.model_written()])
        examples = [
            replace(e, roles=[target.as_probabilities(len(network.roles)) for target in e.roles]) for e in examples
        ]
        check = open_text.load("check")
        if not dev and _shares_roles(check, known):  # too small a corpus to spare any: guard what the model knew
            dev = check

    def epoch(number: int) -> list[Example]:
        return examples + random.Random(f"{seed} {number}").sample(rehearsed, _EPOCH - len(corpus) if rehearsed else 0)

    before = f1(dev, label_anew(start, dev)) if dev and same_scheme else None
    model = fit_text_model(
        objective, epoch, dev, schedule, noise, run, name="text", seed=seed, start=start if same_scheme else None
    )
    if before is not None:
        after = f1(dev, label_anew(model, dev))
        run.scores.update({"held-out F1 before fine-tuning": before, "held-out F1 after fine-tuning": after})
        if run.progress:
            kept = "" if model is not start else "; no epoch was better, so the starting model is kept"
            print(f"F1 on {len(dev)} held-out sentences: {before:.2f} before, {after:.2f} after{kept}", file=sys.stderr)
    return model
