"""A closer look at the predictions that a cross-validation on the PropBank left in a config's folder."""

import random
from collections.abc import Iterator
from pathlib import Path

from srl_neural.core.sentence import Sentence
from srl_neural.corpora import propbank
from srl_neural.evaluation.scorer import score
from srl_neural.formats.reading import read_file
from srl_neural.training.validation import hold_out

_DESIGN_SHARE = 0.25  # of folds 1 to 9: the neural configs were chosen on these propositions


def _pairs(folder: Path) -> Iterator[tuple[Sentence, Sentence]]:
    """Each gold proposition with its prediction."""
    for fold in propbank.FOLDS:
        yield from zip(propbank.test_set(fold), read_file(folder / f"fold-{fold}.jsonl", "jsonl"), strict=True)


def _errors(gold: Sentence, predicted: Sentence) -> Iterator[str]:
    """Wrong spans that overlap are one error."""
    sides = [{argument[:4] for argument in sentence.frames[0].arguments} for sentence in (gold, predicted)]
    groups: list[list[tuple[str, str, int, int]]] = []
    for span in sorted(sides[0] ^ sides[1], key=lambda span: (span[2:], span[0])):
        if not groups or span[2] >= max(other[3] for other in groups[-1]):
            groups.append([])
        groups[-1].append(span)
    for group in groups:
        shown = [" ".join(f"{span[0]} [{span[1]}]" for span in group if span in side) or "-" for side in sides]
        yield f"{gold.text} ({gold.frames[0].predicate.text})\n   gold: {shown[0]}\n   system: {shown[1]}"


def sample_errors(folder: Path, count: int, seed: int) -> str:
    errors = [error for pair in _pairs(folder) for error in _errors(*pair)]
    sample = random.Random(seed).sample(errors, min(count, len(errors)))
    return "\n".join([f"{len(errors)} errors", *(f"{number}. {error}" for number, error in enumerate(sample, 1))])


def score_unseen(folder: Path) -> str:
    design = {sentence.text for sentence in hold_out(propbank.training_set(0, restored=False), _DESIGN_SHARE)[1]}
    gold, predicted = zip(*(pair for pair in _pairs(folder) if pair[0].text not in design), strict=True)
    return f"{folder.name}: F1 {score(gold, predicted).arguments.f1:.2f} on {len(gold):,} propositions"
