from pathlib import Path

import pytest

from srl_neural.core.errors import InputError
from srl_neural.formats import xml

SAMPLE = (Path(__file__).parents[1] / "fixtures/formats-source.xml").read_text("utf-8")


def read(text):
    return xml.read(text.splitlines(keepends=True), "file")


def test_phrases_are_found_where_pointers_have_drifted_and_go_to_the_nearest_predicate():
    first, second = read(SAMPLE)
    assert [(f.predicate.text, [a[:3] for a in f.arguments]) for f in first.frames] == [
        ("nấu", [("Arg0", "mẹ", 0), ("Arg1", "cơm", 7)]),
        ("dọn dẹp", [("Arg0", "mẹ", 14), ("ArgM-TMP", "sẽ", 17), ("Arg1", "nhà bếp", 28)]),
    ]
    assert second.frames[0].arguments[0][:2] == ("Arg1", "trời")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Arg1: cơm", "Arg1: phở", "8: the phrase 'phở'"),
        ("1:0-Arg1", "7:0-Arg1", "15: the pointer of Arg1"),
        ("( V-H mưa ) )", "( V-H mưa )", "14: .*closing bracket"),
        ("</files>", "", "19: bad XML"),
        ("<files>", '<!DOCTYPE f [<!ENTITY a "b">]><files>', "2: .*entities"),
        ("sentence", "page", "1: .*no 'sentence'"),
    ],
)
def test_a_bad_file_names_its_line(old, new, message):
    with pytest.raises(InputError, match=f"^file:{message}"):
        list(read(SAMPLE.replace(old, new)))


def test_sentences_before_bad_markup_are_kept_even_on_one_line():
    sentences = read(SAMPLE.replace("\n", " ").replace("</file>", "</oops>"))
    assert [next(sentences).text[:4], next(sentences).text[:4]] == ["mẹ n", "trời"]
    with pytest.raises(InputError, match="bad XML"):
        next(sentences)
