"""Floors for the embedded model, on model-written sentences that were kept out of its training."""

import pytest

import srl_neural
from srl_neural.core.normalise import text_key
from srl_neural.corpora import open_text
from srl_neural.corpora.retyping import lower_case_unpunctuated

CHECK = open_text.load("check")


@pytest.mark.parametrize(
    ("retype", "arguments", "predicates"), [(lambda s: s, 69, 88), (lower_case_unpunctuated, 63, 85)]
)
def test_the_embedded_model_keeps_its_accuracy(retype, arguments, predicates):
    scores = srl_neural.evaluate(list(map(retype, CHECK)), srl_neural.load(), hide=("predicates",))
    assert scores.arguments.f1 > arguments
    assert scores.predicates.f1 > predicates


def test_no_checked_sentence_is_trained_on():
    assert len(CHECK) == 150
    assert not {text_key(s.text) for s in CHECK} & {text_key(s.text) for s in open_text.model_written()}
