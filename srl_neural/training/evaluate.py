"""Score a model on labelled sentences, without showing it their roles."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from srl_neural.core.errors import SrlError
from srl_neural.core.sentence import Frame, Sentence
from srl_neural.corpora.labelled import Corpus, load_gold
from srl_neural.evaluation.scorer import score
from srl_neural.evaluation.scores import Scores
from srl_neural.models.base import SentenceLabeller

LAYERS = ("trees", "words", "predicates")


def _without_answers(gold: Sentence, hide: Collection[str]) -> Sentence:
    given = "predicates" not in hide
    return replace(
        gold,
        words=() if "words" in hide else gold.words,
        tree=None if "words" in hide or "trees" in hide else gold.tree,
        frames=tuple(Frame(frame.predicate) for frame in gold.frames if given),
        predicates_given=given,
    )


def predict(gold: Sequence[Sentence], model: SentenceLabeller, hide: Collection[str] = ()) -> list[Sentence]:
    """Label gold sentences anew. `hide` names the layers that the model must do without; a tree goes with its words."""
    hide = [hide] if isinstance(hide, str) else hide
    if unknown := [layer for layer in hide if layer not in LAYERS]:
        raise SrlError(f"cannot hide {unknown[0]!r}; choose from {', '.join(LAYERS)}")
    inputs = [_without_answers(sentence, hide) for sentence in gold]
    return list(model.label_sentences(inputs))


def evaluate(
    gold: Corpus, model: SentenceLabeller, *, hide: Collection[str] = (), ignore_punctuation: bool | None = None
) -> Scores:
    """Score the result of `srl_neural.load` or of `train`."""
    sentences = load_gold(gold)
    return score(sentences, predict(sentences, model, hide), ignore_punctuation=ignore_punctuation)
