from pathlib import Path

from srl_neural.corpora.names import NameIndex, with_names
from srl_neural.corpora.propbank import is_intact
from srl_neural.formats.reading import read_file

SENTENCES = list(read_file(Path(__file__).parents[1] / "fixtures" / "columns.txt", "columns"))
UNCLE, PAINTER = SENTENCES[2:4]


def test_only_marked_names_make_a_proposition_damaged():
    assert [is_intact(sentence) for sentence in SENTENCES] == [True, True, False, False, True, True]


def test_a_name_in_a_labelled_phrase_joins_its_argument():
    names = NameIndex(["Năm/N nay/P ,/, chú/Nc Ba_Tòng/Np trồng/V cam/N ./."]).names(UNCLE.tree)
    (frame,) = with_names(UNCLE, names).frames
    assert [(a.role, a.text) for a in frame.arguments] == [("Arg0", "Chú Ba Tòng"), ("Arg1", "cam")]
    assert (frame.predicate.text, frame.unknown) == ("trồng", ())


def test_a_phrase_that_is_only_a_name_has_an_unknown_role():
    names = NameIndex(["Lan/Np vẽ/V con_mèo/N ./."]).names(PAINTER.tree)
    (frame,) = with_names(PAINTER, names).frames
    assert [span.text for span in frame.unknown] == ["Lan"]
    assert [a.text for a in frame.arguments] == ["con mèo"]


def test_an_ambiguous_or_missing_match_restores_nothing():
    assert NameIndex(["Lan/Np vẽ/V con/Nc mèo/N", "Huy/Np vẽ/V con/Nc mèo/N"]).names(PAINTER.tree) is None
    assert NameIndex(["gặp/V Lan/Np", "vẽ/V con/Nc mèo/N", "bé/N vẽ/V con/Nc mèo/N"]).names(PAINTER.tree) is None
