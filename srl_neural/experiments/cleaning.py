"""Does a labeller gain when the findings of the role audit are dropped from its training data, or weigh less?"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from srl_neural.audit import roles
from srl_neural.core.sentence import Sentence
from srl_neural.corpora import propbank
from srl_neural.evaluation.scores import Counts, total
from srl_neural.evaluation.significance import paired_bootstrap
from srl_neural.models.word_clusters import load_clusters
from srl_neural.training.recipes.linear import LinearRecipe, count_correct, examples

BASELINE = "unchanged"


def masked(sentences: Sequence[Sentence], findings: Iterable[roles.Finding]) -> list[Sentence]:
    """The sentences with the role of each finding marked unknown, so that training skips it."""
    result = list(sentences)
    for phrase, *_ in findings:
        frames = list(result[phrase.sentence].frames)
        frame = frames[phrase.frame]
        kept = tuple(a for a in frame.arguments if (a.start, a.end) != phrase.span[1:])
        frames[phrase.frame] = frame._replace(arguments=kept, unknown=(*frame.unknown, phrase.span))
        result[phrase.sentence] = replace(result[phrase.sentence], frames=tuple(frames))
    return result


def try_cleaning(
    training: Sequence[Sentence], test: Sequence[Sentence], costs: Sequence[float]
) -> dict[tuple[float, str], list[Counts]]:
    """The counts of each test predicate, for the paper's SVM at each C and treatment. Only `training` is audited."""
    recipe = LinearRecipe.model_validate({"kind": "linear"})
    featuriser = recipe.featuriser(load_clusters())
    findings = roles.find(training)
    whole, test_examples = examples(training, featuriser), examples(test, featuriser)
    treatments = {BASELINE: (whole, 1)}
    for name, chosen in (("first quarter", findings[: len(findings) // 4]), ("all", findings)):
        clean = examples(masked(training, chosen), featuriser)
        treatments[f"drop {name}"] = clean, 1
        treatments[f"halve {name}"] = whole + clean, 2  # the rest count twice, and C is halved to match
    results = {}
    for c in costs:
        for name, (data, copies) in treatments.items():
            model = recipe.fit_examples(data, featuriser, c / copies)
            results[c, name] = [count_correct(model, [example]) for example in test_examples]
    return results


def cross_validate() -> Iterator[str]:
    """A line for each C and treatment: its F1 over the PropBank's ten folds, and its gain over no cleaning."""
    results: dict[tuple[float, str], list[Counts]] = defaultdict(list)
    for fold in propbank.FOLDS:
        training = propbank.training_set(fold, restored=False)
        for key, counts in try_cleaning(training, propbank.test_set(fold), (1.0, 0.1)).items():
            results[key] += counts
    for (c, name), counts in results.items():
        gain, low, high, _ = paired_bootstrap(counts, results[c, BASELINE])
        yield f"C={c:g}, {name}: F1 {total(counts).f1:.2f}, gain {gain:+.2f} (95%: {low:+.2f} to {high:+.2f})"
