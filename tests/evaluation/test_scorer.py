import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from seqeval.metrics import classification_report
from seqeval.scheme import IOB2

from srl_neural.core.errors import SrlError
from srl_neural.core.iob import to_ranges, to_tags
from srl_neural.core.sentence import Argument, Frame, Sentence
from srl_neural.evaluation.scorer import score
from srl_neural.evaluation.scores import Counts
from srl_neural.evaluation.seqeval_report import seqeval_report
from srl_neural.evaluation.significance import paired_bootstrap
from srl_neural.evaluation.tables import markdown_table


def labelled(*ranges, words="a b c d e f v", predicate=(6, 7)):
    sentence = Sentence.from_words(words.split())
    arguments = tuple(Argument(role, *sentence.span(first, last)) for role, first, last in ranges)
    return replace(sentence, frames=(Frame(sentence.span(*predicate), arguments),))


RANGES = st.lists(st.sampled_from(["O", "B-Arg0", "I-Arg0", "I-ArgM-TMP"]), min_size=6, max_size=6).map(to_ranges)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(RANGES.filter(bool), RANGES), min_size=1, max_size=4))
def test_it_agrees_with_strict_seqeval(pairs):
    sides = list(zip(*pairs, strict=True))
    scores = score(*([labelled(*ranges) for ranges in side] for side in sides))
    tags = ([to_tags(ranges, 6) for ranges in side] for side in sides)
    report = classification_report(*tags, mode="strict", scheme=IOB2, output_dict=True, zero_division=0)
    for name, counts in (scores.roles | {"micro avg": scores.arguments}).items():
        expected = [100 * report[name][key] for key in ("precision", "recall", "f1-score")]
        assert [counts.precision, counts.recall, counts.f1] == pytest.approx(expected)


def test_a_continued_argument_counts_once_and_needs_every_piece():
    gold = labelled(("Arg1", 0, 1), ("C-Arg1", 3, 4), ("C-V", 5, 6))
    assert score([gold], [gold]).arguments == (1, 1, 1)
    assert score([gold], [labelled(("Arg1", 0, 1))]).arguments == (0, 1, 1)
    assert score([gold], [labelled(("Arg1", 0, 1), ("Arg1", 3, 4))]).arguments == (0, 2, 1)
    assert score([labelled(("Arg1", 3, 4))], [labelled(("C-Arg1", 3, 4))]).arguments == (1, 1, 1)


@pytest.mark.parametrize("prefix", ["A", "ARG"])
def test_the_spellings_of_a_role_are_one_role(prefix):
    gold, system = (labelled((f"{p}0", 0, 1), (f"{p}M-TMP", 1, 2), (f"C-{p}0", 3, 4)) for p in ("Arg", prefix))
    assert score([gold], [system]).roles == {"Arg0": (1, 1, 1), "ArgM-TMP": (1, 1, 1)}


def test_the_seqeval_report_has_the_scorers_figures():
    gold = labelled(("Arg0", 0, 1), ("Arg0", 1, 2), ("Arg1", 2, 5), ("C-V", 5, 6))
    system = labelled(("A0", 0, 1), ("Arg1", 2, 4))
    rows = [" ".join(line.split()) for line in seqeval_report([gold], [system]).splitlines()]
    assert score([gold], [system]).arguments == (1, 2, 3)
    assert "micro avg 0.5000 0.3333 0.4000 3" in rows
    assert "Arg0 1.0000 0.5000 0.6667 2" in rows


def test_predicates_pair_by_overlap_and_extra_ones_cost_only_predicate_precision():
    gold = labelled(("Arg0", 0, 1))
    wider, other = labelled(("Arg0", 0, 1), predicate=(5, 7)), labelled(("Arg0", 0, 1), predicate=(2, 3))
    scores = score([gold], [replace(wider, frames=other.frames + wider.frames)])
    assert (scores.arguments, scores.predicates) == ((1, 1, 1), (1, 2, 1))
    assert score([gold], [other]).arguments == (0, 0, 1)


def test_edge_punctuation_is_ignored_only_for_gold_without_words():
    gold, system = (labelled(("Arg0", 0, last), words="a , v", predicate=(2, 3)) for last in (1, 2))
    assert score([gold], [system]).arguments.correct == 0
    assert score([replace(gold, words=())], [system]).arguments.correct == 1


def test_confusion_and_unknown_spans():
    gold = labelled(("Arg0", 0, 1), ("Arg1", 1, 3))
    gold = replace(gold, frames=(gold.frames[0]._replace(unknown=(gold.span(5, 6),)),))
    scores = score([gold], [labelled(("Arg2", 0, 1), ("Arg1", 1, 2), ("Arg0", 5, 6))])
    assert scores.confusion == {("Arg0", "Arg2"): 1, ("Arg1", "-"): 1, ("-", "Arg1"): 1}


def test_spacing_and_accents_may_differ_but_letters_may_not():
    gold = labelled(("Arg1", 2, 3), words="Ừ, đọc thơ", predicate=(1, 2))
    system = labelled(("Arg1", 3, 4), words=unicodedata.normalize("NFD", "Ừ , đọc thơ"), predicate=(2, 3))
    assert score([gold], [system]).arguments == (1, 1, 1)
    with pytest.raises(SrlError, match="sentence 1 is"):
        score([gold], [labelled()])
    with pytest.raises(SrlError, match="1 gold sentences but 0"):
        score([gold], [])


def test_the_bootstrap_tells_a_steady_lead_from_luck():
    right, wrong = Counts(1, 1, 1), Counts(0, 1, 1)
    steady = paired_bootstrap([right] * 100, [right] * 80 + [wrong] * 20)
    assert steady.p < 0.001 and steady.low < steady.gain == 20 < steady.high
    assert 0.3 < paired_bootstrap([right] * 51 + [wrong] * 49, [wrong] * 51 + [right] * 49).p < 0.6
    assert paired_bootstrap([right, wrong], [right, wrong]).p == 1


def test_a_users_role_stays_text_in_a_table():
    assert markdown_table(["role"], [["a|<b>\x1b"]]).splitlines()[2].startswith(r"| a\|\<b>")
    assert "\x1b" not in markdown_table(["role"], [["\x1b[31m"]])
