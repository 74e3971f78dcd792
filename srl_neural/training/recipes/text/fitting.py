"""Train a text network, and then tune on held-out sentences what training does not set."""

import random
from collections.abc import Callable, Sequence

import torch

from srl_neural.core.sentence import Sentence
from srl_neural.corpora.retyping import lower_case_unpunctuated, without_accents
from srl_neural.evaluation.scorer import score
from srl_neural.models.calibration import Calibration
from srl_neural.models.nn.batching import shuffled
from srl_neural.models.nn.devices import pick_dtype
from srl_neural.models.text.model import TextModel
from srl_neural.training.loop import Schedule, fit
from srl_neural.training.processes import training_device
from srl_neural.training.recipes.base import Run
from srl_neural.training.recipes.text.examples import Example
from srl_neural.training.recipes.text.noise import Noise, as_typed
from srl_neural.training.recipes.text.objective import TextObjective
from srl_neural.training.validation import FEWEST_TO_TUNE, best_threshold, f1, fit_calibration

_MOST = 1000  # held-out sentences to tune on; more would only take time
_PREDICATE_SHIFTS = (0.0, 0.5, 1.0, 1.5)


def label_anew(model: TextModel, gold: Sequence[Sentence]) -> list[Sentence]:
    """Vietnamese from its text alone. In another language, whose words are often given, from its words."""
    return model.label([Sentence(s.text, () if model.language == "vi" else s.words) for s in gold])


@torch.no_grad()
def _shift_predicates(model: TextModel, dev: Sequence[Sentence]) -> None:
    """A missed predicate loses all its arguments, so it pays to accept some that are less likely than not."""
    bias = model.network.predicates.bias
    trained = float(bias[0])

    def merit(shift: float) -> float:
        bias[0] = trained - shift  # of the tag O
        scores = score(dev, label_anew(model, dev), ignore_punctuation=True)
        return scores.arguments.f1 + scores.predicates.f1

    bias[0] = trained - max(_PREDICATE_SHIFTS, key=merit)


def tune(model: TextModel, dev: Sequence[Sentence], noise: Noise) -> None:
    """Set the bias towards predicates, the calibration and the threshold. With too small a `dev`, change nothing."""
    if len(dev) < FEWEST_TO_TUNE:
        return
    dev = dev[:: -(-len(dev) // _MOST)]
    _shift_predicates(model, dev)
    # Scores should hold for the ways of typing that the model has learned. Clean text stays half of the whole.
    typed = [*map(without_accents, dev[::2] if noise.no_accents else ())]
    typed += map(lower_case_unpunctuated, dev[1::2] if noise.no_punctuation else ())
    model.threshold, model.calibration = 0.0, Calibration()
    model.calibration = fit_calibration([*dev, *typed], label_anew(model, [*dev, *typed]))
    model.threshold = best_threshold(dev, label_anew(model, dev))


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
    start: TextModel | None = None,
) -> TextModel:
    """Train on the `examples` of each epoch, and keep the epoch that is best on `dev`.

    `start` is the model that the network comes from, if its roles are kept: then its weights are a candidate too.
    """
    device = training_device(run)
    objective.to(device)
    model = TextModel(objective.network, pick_dtype(device, schedule.precision))
    model.threshold, model.calibration = (start.threshold, start.calibration) if start else (0.3, Calibration())

    def batches(epoch: int, rng: random.Random) -> list[list[Example]]:
        typed = as_typed(examples(epoch), noise, len(model.network.roles), rng)
        lengths = [model.network.encoder.length(example.tokens) for example in typed]
        return shuffled(typed, lengths, schedule.batch_size, rng)

    validate = (lambda: f1(dev, label_anew(model, dev))) if dev else None
    candidate = bool(start and dev)
    history = fit(objective, batches, validate, schedule, run, name=name, seed=seed, start_is_candidate=candidate)
    if start and history.kept_epoch == 0:
        return start
    tune(model, dev, noise)
    return model
