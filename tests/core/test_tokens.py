import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from srl_neural.core.errors import SrlError
from srl_neural.core.normalise import normalise, text_key
from srl_neural.core.tokens import MAX_TOKENS, tokenise


def tokens(text):
    return tokenise(text).texts


def test_numbers_addresses_and_emoji_stay_whole():
    text = "Ngày 2/9/1945,xem www.a.vn/b. Gửi an@b.vn 1,5kg👍🏽..."
    assert tokens(text) == ["Ngày", "2/9/1945", ",", "xem", "www.a.vn/b", ".", "Gửi", "an@b.vn", "1,5kg", "👍🏽", "..."]


@pytest.mark.parametrize(
    ("one", "other"),
    [("hoà", "hòa"), ("THUỶ", "thủy"), ("khoẻ", "khỏe"), ("hòan", "hoàn"), ("qúy", "quý"), ("“", '"'), ("…", "...")],
)
def test_spellings_agree(one, other):
    assert normalise(one) == normalise(unicodedata.normalize("NFD", one)) == other


def test_a_key_ignores_spacing_and_segmentation():
    assert text_key("Học_sinh LBKT hoà RBKT .") == text_key("học sinh (hòa).")


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(alphabet="aệĐ9.,-/@:( \u00a0\n😍\u0301", max_size=40))
def test_tokens_hold_every_visible_character_once(text):
    assert "".join(tokens(text)) == "".join(text.split())
    assert all(text[start:end] == token for token, start, end in zip(*tokenise(text), strict=True))


def test_a_sentence_past_the_limit_is_refused():
    with pytest.raises(SrlError, match="limit"):
        tokenise("a " * (MAX_TOKENS + 1))
