import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from srl_neural.core.splitting import split_sentences
from srl_neural.formats import text as text_format

CASES = [
    ["Nam đi học.", "Huy ở nhà."],
    ["nam đi học.", "huy ở nhà."],
    ["NAM ĐI HỌC.", "HUY Ở NHÀ."],
    ["Nam đi học .", "Huy ở nhà ."],
    ["PGS.TS. Lê Văn An sống ở TP.HCM.", "Ông dạy toán."],
    ["GS. TS. Lan đến TP. Hồ Chí Minh.", "Bà ở Q. 1 hai ngày."],
    ["Giá tăng 1.500,5 đồng từ 2.9.2020.", "Dân lo."],
    ["Sợi dây dài 5 m.", "Lan cắt nó."],
    ["Robert H. Smith uống vitamin C.", "Ông khỏe hơn."],
    ["Mẹ mua rau, cá, v.v. rồi về.", "Bố mua gạo, muối, v.v.", "Nam ở nhà."],
    ['Mẹ nói: "Con đi đi. Mẹ ở lại."', "Nam đi."],
    ["“Con đi đâu?” mẹ hỏi.", "Nam im lặng."],
    ["Mẹ nói: “Con đi đi”.", "Nam đi."],
    ["Sao thế?!", "Tôi... không biết…", "Thôi."],
    ["Xem https://a.example/b?c=D.Ef rồi gửi về An.Le@example.com.", "Cảm ơn."],
    ["Ngon quá! 😍", "Mai ăn nữa."],
    ["1. Mở cửa.", "2. Bật đèn."],
    ["Nam (sinh 1990. Quê Huế) đi học.", "Huy ở nhà."],
]


def texts(text):
    return [sentence.text for sentence in split_sentences(text)]


@pytest.mark.parametrize("sentences", CASES)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("gap", [" ", "\u00a0", "\n", "\r\n\r\n"])
def test_sentences_come_apart(sentences, form, gap):
    sentences = [unicodedata.normalize(form, sentence) for sentence in sentences]
    assert texts(gap.join(sentences)) == sentences


def test_a_missing_space_after_a_stop():
    assert texts("Nam đi học.Huy ở nhà.") == ["Nam đi học.", "Huy ở nhà."]


def test_a_wrapped_line_goes_on_but_a_heading_does_not():
    assert texts("Tin mới\nNam giúp Huy\nhọc bài.\n- một\n- hai") == [
        "Tin mới",
        "Nam giúp Huy\nhọc bài.",
        "- một",
        "- hai",
    ]


def test_a_full_line_goes_on_into_a_name_but_not_into_a_new_sentence():
    full = "Sáng hôm qua, các thầy cô của trường chúng tôi đã đến thăm nhà bạn"
    assert len(texts(f"{full}\nNam ở Huế.")) == 1
    assert len(texts(f"{full}\nHọ rất vui.")) == len(texts(f"{full.lower()}\nNam ở Huế.")) == 2


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(st.sampled_from([*'.!?"“”()…, \n\t', "\r\n", "Nam", "đi", "TP", "3", "😍", "a@b.vn"]), max_size=30).map(
        "".join
    )
)
def test_nothing_is_lost_and_a_file_splits_like_a_string(text):
    sentences = list(split_sentences(text))
    assert all(text[s.offset : s.offset + len(s.text)] == s.text for s in sentences)
    assert "".join("".join(s.text for s in sentences).split()) == "".join(text.split())
    assert list(text_format.read(text.splitlines(keepends=True), "test")) == sentences
