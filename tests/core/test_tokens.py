import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from srl_neural.core.errors import SrlError
from srl_neural.core.normalise import bare_letters, normalise, text_key
from srl_neural.core.tokens import MAX_TOKENS, stands_alone, tokenise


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
@given(st.text(alphabet="aệĐ93.,-/@:()<^ \u00a0\n😍\u0301", max_size=40))
def test_tokens_hold_every_visible_character_once(text):
    assert "".join(tokens(text)) == "".join(text.split())
    assert all(text[start:end] == token for token, start, end in zip(*tokenise(text), strict=True))


def test_a_sentence_past_the_limit_is_refused():
    with pytest.raises(SrlError, match="limit"):
        tokenise("a " * (MAX_TOKENS + 1))


@pytest.mark.parametrize(
    "token",
    """
    :) :)) :( :((( =)) =]] ;) :-) :'( :D :v :P :3 <3 ^^ ^_^ -_- T_T >.< @@ 😍
    ftp://tep.example.org/a.zip s3://kho/a example.com/tin-moi?id=3 Example.com.vn example.ly/3xYz localhost:8000/docs
    https://example.org/wiki/Huế_(thành_phố) mailto:an@example.com 10.0.0.1:8080/a
    Mercedes-Benz COVID-19 SARS-CoV-2 Su-30MKI Coca-Cola al-Assad AT&T NĐ-CP
    12/2022/TT-BGTVT 1420/CĐ-TTg 229-CV/TW 51/2001/QH10 15/2020/nđ-cp
    """.split(),  # noqa: SIM905
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_special_token_is_a_word_by_itself(token, form):
    token = unicodedata.normalize(form, token)
    assert tokens(f"Xem {token} nhé, {token}.") == ["Xem", token, "nhé", ",", token, "."]
    assert stands_alone(token)


@pytest.mark.parametrize(
    "cut",
    [
        "(|xem|:| |)",
        "(|như| |sau|:|)",
        "gồm|:|(|a|)",
        "số| |lượng|:|3",
        "trẻ| |<|3| |tuổi",
        "hay| |quá|:))",
        "Hà| |Nội|-|Hải| |Phòng",
        "Ha| |Noi|-|Hai| |Phong",
        "kinh| |tế|-|xã| |hội",
        "Việt| |Nam|-|EU",
        "ASEAN|-|Trung| |Quốc",
        "Park| |Hang-seo",
        "5| |ki-lô-mét",
        "11k|/|lần",
        "học|.|Huy",
        "(|example.com/a|)|,|xem",
        "*|*|Nam|*|*",
    ],
)
def test_ordinary_punctuation_stays_punctuation(cut):
    assert tokens(cut.replace("|", "")) == [token for token in cut.split("|") if token != " "]


def test_syllables_numbers_and_halves_of_names_are_left_to_the_model():
    assert not any(map(stands_alone, ["học", "2/9/1945", "2020-2021", "Jong-un", "-", "."]))


@pytest.mark.parametrize("invisible", "\u200b\u200c\u200d\u2060\ufeff\u00ad\u200e")
def test_invisible_characters_change_no_syllable(invisible):
    text = "|Nam| xâ|y |nha|\u0300 V|i|ệ|t, Face|book.|".replace("|", invisible)
    assert list(map(normalise, tokens(text))) == ["nam", "xây", "nhà", "việt", ",", "facebook", "."]


def test_a_zero_width_space_may_part_two_syllables():
    assert tokens("Công\u200bty mua\u200bxe") == ["Công", "ty", "mua", "xe"]


def test_look_alikes_of_the_barred_d():
    assert {normalise(f"{letter}i") for letter in "Đđ\u00d0\u00f0\u0189\u0256"} == {"đi"}


def test_a_flood_of_combining_marks_is_cut_short_in_the_spelling_alone():
    flood = "a" + "\u0301\u0316" * 40_000
    assert tokens(flood) == [flood]
    assert len(normalise(flood)) <= 31 and len(bare_letters(flood)) <= 31
