from dataclasses import replace
from pathlib import Path

import pytest

from srl_neural.core.errors import InputError
from srl_neural.core.sentence import Argument, Frame
from srl_neural.formats import conll2005, conll2012, jsonl

SAMPLE = (Path(__file__).parents[2] / "examples/english.gold_conll").read_text("utf-8")
PROPS = "".join(" ".join(cells[6:7] + cells[8:]) + "\n" for cells in map(str.split, SAMPLE.splitlines()))
ONTONOTES = """#begin document (bc/a); part 000
bc/a   0   0   Ann   NNP  (TOP(S(NP*)  -     -   -  Host  (PERSON)  (ARG0*)  (1)
bc/a   0   1   sold  VBD  (VP*         sell  01  1  Host  *         (V*)     -
bc/a   0   2   cars  NNS  (NP*))))     car   -   2  Host  *         (ARG1*)  -

#end document
"""


def read(text):
    return list(conll2012.read(text.splitlines(), "file"))


def test_words_and_tags_stay_as_the_corpus_has_them():
    first, _ = read(SAMPLE)
    assert first.text == "Ann did n't give old_notes away ."
    assert [word.pos for word in first.words] == ["NNP", "VBD", "RB", "VB", "NNS", "RP", "."]
    assert [argument.role for argument in first.frames[1].arguments] == ["Arg0", "ArgM-NEG", "Arg1", "C-V"]


def test_a_vietnamese_corpus_in_this_layout_is_read_as_vietnamese():
    [sentence] = read("a 0 0 Hà_Nội NNP (S* - - (A1*)\na 0 1 đẹp ADJ *) đẹp 01 (V*)")
    assert [(word.text, word.pos) for word in sentence.words] == [("Hà Nội", "Np"), ("đẹp", "A")]


def test_the_columns_of_ontonotes_are_passed_over():
    [sentence] = read(ONTONOTES)
    assert [a[:2] for a in sentence.frames[0].arguments] == [("Arg0", "Ann"), ("Arg1", "cars")]
    assert [(target.lemma, target.sense) for target in sentence.targets()] == [("sell", "sell.01")]


def test_props_equal_the_gold_columns_also_after_other_formats():
    sentences = read(SAMPLE)
    assert "".join(map(conll2005.dumps_props, sentences)) == PROPS
    for form in (jsonl, conll2005):
        back = form.read("".join(map(form.dumps, sentences)).splitlines(), "file")
        assert "".join(map(conll2005.dumps_props, back)) == PROPS.replace(" ", "\t")


def test_a_labellers_frames_get_the_gold_lemmas_and_spellings():
    _, gold = read(SAMPLE)
    labelled = replace(gold, frames=(Frame(gold.frames[0].predicate, (Argument("Arg2", *gold.span(4, 5)),)),))
    assert conll2005.dumps_props(labelled) == "- *\n- (V*)\n- *\ndoublecheck (C-V*)\n- (ARG2*)\n\n"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("0   2", "0   0", "4: .*blank line missing"),
        ("sell  01", "sell  -", "2: column 8 marks 0"),
        ("Ann", "[WORD]", "2: .*skeleton"),
        ("(NP*))))", "(NP*)))", "2: the bracket 'TOP' is never closed"),
    ],
)
def test_a_bad_block_names_its_line(old, new, message):
    with pytest.raises(InputError, match=f"^file:{message}"):
        read(ONTONOTES.replace(old, new))
