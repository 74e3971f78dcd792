from dataclasses import replace
from pathlib import Path

import pytest

from srl_neural.core.errors import InputError, SrlError
from srl_neural.core.sentence import Argument, Frame, Sentence
from srl_neural.formats import conll2005

SAMPLE = (Path(__file__).parents[2] / "examples/gold.conll2005").read_text("utf-8")


def read(text):
    return list(conll2005.read(text.splitlines(), "file"))


def test_continued_arguments_and_references_are_kept():
    first, second = read(SAMPLE)
    assert [a[:2] for a in first.frames[0].arguments] == [("Arg1", "Cuốn sách"), ("R-Arg1", "mà"), ("Arg0", "Lan")]
    assert [a[:2] for a in second.frames[0].arguments] == [("Arg1", "Trời mưa"), ("Arg0", "bà"), ("C-Arg1", "to lắm")]
    assert conll2005.dumps(first) + conll2005.dumps(second) == SAMPLE


def test_props_are_the_columns_that_the_scorer_reads():
    expected = ["\t".join(line.split("\t")[3:]) for line in SAMPLE.splitlines()]
    assert "".join(map(conll2005.dumps_props, read(SAMPLE))).splitlines() == expected


def test_the_shared_tasks_other_columns_are_passed_over():
    (sentence,) = read("""
        Lan   Np  (NP*)  (S*   (S1(S(NP*)  (PER*)  -   -    (A0*A0)
        đến   V   (VP*)  *S)   (VP*)))     *       01  đến  (V*V)
    """)
    assert str(sentence.tree) == "(S (NP (Np Lan)) (VP (V đến)))"
    assert sentence.frames[0].arguments == (Argument("Arg0", "Lan", 0, 3),)


def test_words_may_be_pasted_before_props_that_have_only_spaces():
    (sentence,) = read("học sinh\t- (ARG0*)\nđến\tđến (V*)\n")
    assert sentence.frames[0].arguments == (Argument("Arg0", "học sinh", 0, 8),)


def test_words_and_props_alone_are_enough():
    (sentence,) = read("học sinh\t-\t(AGENT*)\nđến\tđến\t(V*)\n")
    assert sentence.tree is None
    assert sentence.frames[0].arguments == (Argument("AGENT", "học sinh", 0, 8),)
    assert read(conll2005.dumps(sentence)) == [sentence]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a - (A0*\nb b (V*)", "1: the bracket 'A0' is never closed"),
        ("a - *)\nb b (V*)", "1: a closing bracket"),
        ("a - *\nb b (V*) *", "2: the line has 4 columns"),
        ("a - *\nb b (V*)\nc - A0", "3: expected brackets"),
        ("a a *\nb b (V*)", "1: column 2 marks 2 target verbs"),
        ("a a *\nb - (V*)", "1: this target verb"),
        ("- (A0*)\nb (V*)", "1: .*paste the words"),
        ("a N " + "(S" * 300 + "*" + ")" * 300 + " -", "1: .*deeper than the limit"),
    ],
)
def test_a_bad_block_names_its_line(text, message):
    with pytest.raises(InputError, match=f"^file:{message}"):
        read(text)


def test_an_argument_may_share_the_word_of_its_predicate_but_not_cross_another():
    plain = Sentence.from_words("abc")
    shared = replace(plain, frames=(Frame(plain.span(0, 1), (Argument("Patient", *plain.span(0, 1)),)),))
    assert read(conll2005.dumps(shared))[0].frames == shared.frames
    with pytest.raises(SrlError, match="cross"):
        conll2005.dumps(replace(plain, frames=(Frame(plain.span(0, 2), (Argument("Arg1", *plain.span(1, 3)),)),)))
