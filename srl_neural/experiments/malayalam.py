"""The figures of the Malayalam labeller: accuracy beside the rules alone, calibration and speed."""

import json
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import srl_neural
from srl_neural.core.files import read_lines
from srl_neural.core.sentence import AnySpan, Sentence, Span
from srl_neural.corpora import malayalam
from srl_neural.evaluation.scorer import score
from srl_neural.evaluation.scores import Counts, total
from srl_neural.formats.jsonl import from_record
from srl_neural.malayalam import RULES
from srl_neural.pipeline import Labeller
from srl_neural.training.recipes.karaka.fitting import fit_learned, judged
from srl_neural.training.recipes.karaka.recipe import KarakaRecipe

_BINS = 5


def _label(model: Labeller, gold: Sequence[Sentence]) -> list[Sentence]:
    return model.label_batch([Sentence(sentence.text) for sentence in gold], split=True)


def _figures(counts: Counts) -> str:
    return f"P {counts.precision:.1f}, R {counts.recall:.1f}, F1 {counts.f1:.1f}"


def _models(folder: Path | None) -> dict[str, Labeller]:
    return {"model": srl_neural.load(folder, language="ml"), "rules alone": srl_neural.load(RULES, language="ml")}


def _calibration(gold: Sequence[Sentence], predicted: Sequence[Sentence]) -> Iterator[str]:
    bins: list[list[tuple[float, bool]]] = [[] for _ in range(_BINS)]
    for argument, correct in judged(gold, predicted):
        probability = argument.score or 0
        bins[min(int(probability * _BINS), _BINS - 1)].append((probability, correct))
    error = 0.0
    for members in filter(None, bins):
        expected, observed = map(sum, zip(*members, strict=True))
        error += abs(expected - observed)
        yield f"  {len(members)} arguments scored {expected / len(members):.2f}: {observed / len(members):.0%} correct"
    yield f"  expected calibration error {error / max(sum(map(len, bins)), 1):.3f}"


def phrase_scores(folder: Path | None) -> Iterator[str]:
    """Exact spans from raw text, on the test sentences."""
    kinds, gold = zip(*malayalam.with_kinds("test"), strict=True)
    for name, model in _models(folder).items():
        predicted = _label(model, gold)
        scores = score(gold, predicted)
        yield f"{name}: {_figures(scores.arguments)}; predicates F1 {scores.predicates.f1:.1f}"
        for kind in sorted(set(kinds)):
            counts = total(counts for counts, own in zip(scores.sentences, kinds, strict=True) if own == kind)
            yield f"  {kind}: {_figures(counts)}"
        yield from _calibration(gold, predicted)


def cross_validation(folds: int) -> str:
    """For choosing features and settings without the test sentences. The extra sentences are always trained on."""
    corpus, extra, recipe = malayalam.load("train"), malayalam.load("extra"), KarakaRecipe()
    counts = []
    for fold in range(folds):
        rest = [sentence for index, sentence in enumerate(corpus) if index % folds != fold]
        held_out = corpus[fold::folds]
        model = fit_learned(rest + extra, recipe.c, recipe.seed, calibrate=False)
        counts.append(score(held_out, model.label([Sentence(sentence.text) for sentence in held_out])).arguments)
    return f"{folds}-fold cross-validation: {_figures(total(counts))}"


def _overlap(a: AnySpan, b: AnySpan) -> bool:
    return a.start < b.end and b.start < a.end


def head_counts(gold: Sentence, predicted: Sentence, roles: set[str], unscored: Sequence[Span]) -> Iterator[Counts]:
    """For each gold frame: an argument is correct if it has the role and covers the head word that the gold marks."""
    frames = list(predicted.frames)
    for frame in gold.frames:
        twin = next((other for other in frames if _overlap(other.predicate, frame.predicate)), None)
        left, correct = [], 0
        if twin:
            frames.remove(twin)
            left = [argument for argument in twin.arguments if argument.role in roles]
        for head in frame.arguments:
            if hit := next((a for a in left if a.role == head.role and _overlap(a, head)), None):
                left.remove(hit)
                correct += 1
        wrong = sum(not any(_overlap(argument, word) for word in unscored) for argument in left)
        yield Counts(correct, correct + wrong, len(frame.arguments))


def head_scores(folder: Path | None, path: Path) -> Iterator[str]:
    """Roles that the gold never uses are not counted, nor are arguments over a record's `unscored` words."""
    records = [json.loads(line) for line in read_lines(path) if line.strip()]
    gold = [from_record(record) for record in records]
    unscored = [[Span("", word["start"], word["end"]) for word in record.get("unscored", [])] for record in records]
    roles = {argument.role for sentence in gold for frame in sentence.frames for argument in frame.arguments}
    for name, model in _models(folder).items():
        triples = zip(gold, _label(model, gold), unscored, strict=True)
        counts = total(
            counts for wanted, found, words in triples for counts in head_counts(wanted, found, roles, words)
        )
        yield f"{name}, on head words: {_figures(counts)}"


def speed(folder: Path | None, path: Path) -> Iterator[str]:
    """In CPU time. Run it before anything else, since analysed words are cached."""
    lines = [line.strip() for line in read_lines(path)]
    start = time.process_time()
    labeller = srl_neural.load(folder, language="ml")
    yield f"loading: {time.process_time() - start:.2f} CPU seconds"
    for name in ("first pass", "second pass, with its words cached"):
        start = time.process_time()
        count = sum(map(len, labeller.pipe(lines)))
        yield f"{name}: {count / (time.process_time() - start):,.0f} sentences a CPU second"
