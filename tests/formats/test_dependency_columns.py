from pathlib import Path

import pytest

import srl_neural
from srl_neural.formats import conll2009

FIXTURES = Path(__file__).parents[1] / "fixtures"


def test_conll2009_has_roles_on_head_words():
    first, second = srl_neural.read(FIXTURES / "formats.conll2009")
    frames = [(frame.predicate.text, [a[:2] for a in frame.arguments]) for frame in first.frames]
    assert frames == [("wants", [("Arg0", "cook"), ("Arg1", "to")]), ("leave", [("Arg0", "cook")])]
    assert [target.sense for target in first.targets()] == ["want.01", "leave.01"]
    assert (second.words[0].pos, second.frames, second.predicates_given) == ("UH", (), True)


def test_conll2009_needs_a_column_for_each_predicate():
    with pytest.raises(srl_neural.InputError, match=r"^file:1: column 13 marks 1 .* but 2"):
        list(conll2009.read(["1 go go go VB VB _ _ 0 0 ROOT ROOT Y go.01 _ _"], "file"))


def test_vncorenlp_gives_words_and_tags():
    first, _ = srl_neural.read(FIXTURES / "formats-vncorenlp.txt")
    assert " ".join(f"{word.text}/{word.pos}" for word in first.words) == "Học sinh/N đọc/V và/C viết/V ./PUNCT"
    assert not first.predicates_given
