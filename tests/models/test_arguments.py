import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from srl_neural.core.sentence import Word
from srl_neural.core.tokens import tokenise
from srl_neural.models.arguments import argument


def words_of(text):
    return [Word(*token) for token in zip(*tokenise(text), strict=True)]


def cleaned(marked):
    """The argument for the words between ⟦ and ⟧."""
    text = marked.replace("⟦", "").replace("⟧", "")
    words = words_of(text)
    inside = [i for i, word in enumerate(words) if marked.index("⟦") <= word.start < marked.index("⟧") - 1]
    found = argument(text, words, inside[0], inside[-1] + 1, "Arg1", 1.0)
    return found and found.text


@pytest.mark.parametrize(
    ("marked", "wanted"),
    [
        ("⟦Tổ chức Y tế (WHO⟧) nói", "Tổ chức Y tế (WHO)"),
        ("⟦Nam (sinh năm⟧ 1990) đi", "Nam"),
        ("Nam (⟦quê Huế) và Huy⟧ đi", "(quê Huế) và Huy"),
        ("Nam (quê ⟦Huế) và Huy⟧ đi", "và Huy"),
        ("Nam (ở ⟦Huế),⟧ đi", "Huế"),
        ("⟦Nam (⟧ở Huế) đi", "Nam"),
        ("⟦a) Bên mua⟧ trả tiền", "Bên mua"),
        ("theo ⟦điểm a) khoản 1⟧", "điểm a) khoản 1"),
        ('xem ⟦phim "Mắt biếc⟧" đi', 'phim "Mắt biếc"'),
        ("nói ⟦“tôi đi⟧ đây”", "tôi đi"),
        ("xem ⟦“Mắt biếc”⟧", "“Mắt biếc”"),
        ('mua ⟦màn hình 24"⟧', 'màn hình 24"'),
        ("⟦**Nam**⟧ đi", "Nam"),
        ("⟦## `Nam`⟧ đi", "Nam"),
        ("⟦~~Nam~~⟧ đi", "Nam"),
        ("⟦[Nam](https://example.com/a)⟧ đi", "Nam"),
        ("xây ⟦thời Lý.[1][23]⟧", "thời Lý"),
        ("xây ⟦thời Lý[1⟧]", "thời Lý"),
        ("ăn ⟦phở :D⟧", "phở"),
        ("ăn ⟦phở <3 :)) 😍⟧", "phở"),
        ("học ⟦C#⟧", "C#"),
        ("xem ⟦phim 18+⟧", "phim 18+"),
        ("⟦chị G.⟧ kể", "chị G."),
        ("xuống ⟦-5 độ⟧", "-5 độ"),
        ("ăn ⟦:))⟧", None),
    ],
)
def test_edges_are_clean_and_brackets_whole(marked, wanted):
    assert cleaned(marked) == wanted


nested = st.recursive(
    st.sampled_from(["an", "cơm", ",", "*"]),
    lambda inner: st.tuples(st.sampled_from(["{} {}", "( {} {} )", "{} [ {} ]"]), inner, inner).map(
        lambda parts: parts[0].format(*parts[1:])
    ),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(nested)
def test_no_range_gives_half_of_a_pair(text):
    words = words_of(text)
    for last in range(len(words) + 1):
        for found in filter(None, (argument(text, words, first, last, "Arg1", 1.0) for first in range(last))):
            assert [found.text.count(mark) for mark in "(["] == [found.text.count(mark) for mark in ")]"]
