import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from srl_neural.core.errors import InputError
from srl_neural.formats import tagged


def pairs(text):
    return [[token[:2] for token in tokens] for tokens in tagged.read_tokens(text.splitlines(True), "f")]


def test_sentences_get_text_and_tags_in_the_one_scheme():
    (sentence,) = tagged.read(["Lan/NNP học_bài/V LBKT/LBKT 1/4/M /// RBKT/RBKT\r\n"], "f")
    assert sentence.text == "Lan học bài ( 1/4 / )"
    assert [word.pos for word in sentence.words] == ["Np", "V", "PUNCT", "M", "PUNCT", "PUNCT"]


def test_a_column_keeps_spaces_in_words_and_the_line_of_each():
    lines = ["\n", "học sinh\tN\t\n", "1/4\tM\n", "\t\n", "đi\tV"]
    assert list(tagged.read_tokens(lines, "f")) == [[("học sinh", "N", 2), ("1/4", "M", 3)], [("đi", "V", 5)]]


def test_a_spreadsheet_s_quotes_are_not_part_of_a_word():
    assert pairs('"học sinh"\t"N"\n""""\t""""\n"\t"') == [[("học sinh", "N"), ('"', '"'), ('"', '"')]]


def test_a_one_word_heading_does_not_make_a_column():
    assert pairs("Mưa/N\n\nTrời/N mưa/V\nHết/V\n") == [[("Mưa", "N")], [("Trời", "N"), ("mưa", "V")], [("Hết", "V")]]


def test_a_long_column_without_blank_lines_splits_at_full_stops():
    assert pairs("mưa\tV\n.\t.\n" * 600 + "to\tA") == [[("mưa", "V"), (".", ".")]] * 600 + [[("to", "A")]]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("a/N b/V\nc/N d e/N", 2),
        ("học sinh/N đi/V", 1),
        ("a/N b/V\nc/ d/V", 2),
        ("a/N b/V\nngày/N 2/9", 2),
        ("a\tN\nb", 2),
        ("a\tN\nb\tV\tO", 2),
        ("a N\nb/N c/V", 2),
        ("Nam giúp Huy .", 1),
        ("xin chào", 1),
    ],
)
def test_a_missing_tag_names_its_line(text, line):
    with pytest.raises(InputError, match=f"^f:{line}: "):
        pairs(text)


WORDS = st.sampled_from(["nhà", "học_sinh", "1/4", "/", ".", '"', "#"])
SENTENCES = st.lists(st.lists(st.tuples(WORDS, st.sampled_from(["N", "V:cop", ".", '"'])), min_size=2), min_size=1)


@settings(derandomize=True, max_examples=60)
@given(SENTENCES, st.sampled_from([("/", " "), ("/", "\t"), ("/", "\n"), ("\t", "\n"), (" ", "\r\n")]))
def test_every_layout_gives_the_same_tokens(sentences, layout):
    joiner, separator = layout
    text = "".join(separator.join(map(joiner.join, sentence)) + "\n\n" for sentence in sentences)
    assert pairs(text) == sentences
