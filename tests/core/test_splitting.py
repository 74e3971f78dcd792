import io
import textwrap
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from srl_neural.core import splitting
from srl_neural.core.errors import SrlError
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
    st.lists(
        st.sampled_from(
            [*'.!?"“”()…, \n\t', "\r\n", "Nam", "đi", "TP", "3", "😍", "a@b.vn", "\u2028", "```", "- ", ":)", "[1]"]
        ),
        max_size=30,
    ).map("".join)
)
def test_nothing_is_lost_and_a_file_splits_like_a_string(text):
    sentences = list(split_sentences(text))
    assert all(text[s.offset : s.offset + len(s.text)] == s.text for s in sentences)
    assert "".join("".join(s.text for s in sentences).split()) == "".join(text.split())
    assert list(text_format.read(io.StringIO(text, newline=""), "test")) == sentences


@pytest.mark.parametrize(
    "marked",
    [
        "Nhiệt độ lên tới 39 độ C.¦ Người dân tránh ra đường.",
        "Anh ấy thiếu vitamin D.¦ Bác sĩ khuyên tắm nắng.",
        "Ông Nguyễn Văn A. cho biết giá tăng.",
        "Sách của J. K. Rowling bán chạy.",
        "Tôi sống ở P. Bến Nghé, Q. Bình Thạnh.",
        "Hãng Sony Corp. sản xuất máy ảnh.",
        "Anh làm ở Apple Inc.¦ Công ty này rất lớn.",
        "Việt Nam gia nhập WTO.¦Kinh tế tăng nhanh.",
        "Mỹ rời WHO.¦Trung Quốc phản đối.",
        "Mua rau, cá v.v rồi về. :)).¦ Mẹ nấu cơm.",
        "hàng đẹp lắm.¦giao hàng nhanh",
        "Tôi học Node.js và ASP.NET ở trường.",
        "Xem tại example.com/tin-moi?id=3 nhé.",
        "Chùa được xây vào thời Lý.[1][2]¦ Nhiều du khách đến thăm.[cần dẫn nguồn]¦ Vé rẻ.",
        "Trời mưa.¦\u200b Tôi ở nhà.",
        "Tôi bị ốm :( nên nghỉ học.¦ Mẹ nấu cháo.¦ Giờ tôi khỏe rồi :)",
        "Phim hay quá :))¦ Mai đi xem tiếp.",
        'Tôi mua TV 55" hôm qua.¦ Nó đẹp.¦ Màn 24" thì bán.',
        "**Trời mưa.**¦ Tôi ở nhà.¦ *Mẹ* xem ![ảnh](a.png).",
        "Điều 5. Quyền của người lao động¦\n1. Người lao động có các quyền sau đây:¦\na) Làm việc;¦\nb) Hưởng lương.",
        "# Tin mới¦\nCần mua:¦\n* rau¦\n* cá¦\n| Tên | Việc |¦\n|---|---|¦\n| Nam | đi học. |",
        "Chạy lệnh¦\n```sh¦\ncd nhà¦\nls¦\n```¦\n> Hôm qua chúng tôi đã đến thăm một ngôi\n> làng nhỏ ở ven sông.",
        "Lan nấu cơm¦\ntớ rửa bát",
        "shop ơi¦\ncho mình hỏi giá¦\náo này còn size M không",
        "Thủ tướng yêu cầu các địa phương đẩy nhanh giải ngân vốn đầu tư công¦\nSáng nay, Chính phủ họp với các tỉnh.",
        "Sáng nay, Ủy ban nhân dân thành phố Hồ\nChí Minh đã trao giải thưởng cho ông\nNguyễn Văn An tại Nhà hát Lớn.",
        "Tôi sống và làm việc nhiều năm tại TP.\nHồ Chí Minh cùng với gia đình.",
    ],
)
def test_sentences_end_where_a_reader_would_end_them(marked):
    assert texts(marked.replace("¦", "")) == [part.strip(" \n\u200b") for part in marked.split("¦")]


STORY = [
    "Sáng nay, đoàn công tác của tỉnh Quảng Nam đã đến thăm các hộ dân ở ven sông Thu Bồn.",
    "Ông Trần Văn Bình cho biết: “Nước lên rất nhanh. Chúng tôi không kịp dọn đồ. Cả nhà phải leo lên mái.”",
    "Chính quyền sẽ hỗ trợ mỗi gia đình mười triệu đồng để sửa lại nhà cửa trước mùa đông.",
    "Học sinh trong xã được nghỉ học cho đến khi nước rút hết khỏi sân trường.",
]


@pytest.mark.parametrize("width", [32, 40, 56, 72, 120])
def test_wrapping_changes_no_sentence(width):
    assert [text.replace("\n", " ") for text in texts(textwrap.fill(" ".join(STORY), width))] == STORY


def test_line_breaks_may_be_told():
    text = "Nam giúp Huy\nhọc bài. Mẹ đi chợ\nBố đi làm\n\nHết"
    read = {mode: [s.text for s in text_format.read([text], "test", line_breaks=mode)] for mode in ("end", "wrap")}
    assert read["end"] == ["Nam giúp Huy", "học bài.", "Mẹ đi chợ", "Bố đi làm", "Hết"]
    assert read["wrap"] == ["Nam giúp Huy\nhọc bài.", "Mẹ đi chợ\nBố đi làm", "Hết"]
    with pytest.raises(SrlError, match="auto, end or wrap"):
        split_sentences(text, "never")


@pytest.mark.parametrize(
    ("line", "mode", "ahead"),
    [("Mẹ đi chợ.\n", "auto", 0), ("Mẹ đi chợ.\n", "wrap", 0), ("mẹ đi chợ\n", "end", 0), ("mẹ đi chợ\n", "auto", 1)],
)
def test_a_stream_is_answered_line_by_line(line, mode, ahead):
    lines = iter([line] * 10)
    assert next(split_sentences(lines, mode)).text == line.strip()
    assert len(list(lines)) == 9 - ahead


def test_a_long_paragraph_is_not_held_whole(monkeypatch):
    lines = ["Mẹ đi\n", *["chợ. Mẹ đi\n"] * 50]
    whole = list(split_sentences(lines, "wrap"))
    monkeypatch.setattr(splitting, "_MAX_BLOCK", 100)
    rest = iter(lines)
    sentences = split_sentences(rest, "wrap")
    assert next(sentences) == whole[0] and len(list(rest)) > 30
    assert list(split_sentences(lines, "wrap")) == whole


def test_only_a_long_stretch_with_no_punctuation_is_cut():
    spoken = [" ".join(word.strip(".,:“”") for word in sentence.lower().split()) for sentence in STORY]
    pieces = texts(" ".join(spoken * 3))
    assert " ".join(pieces) == " ".join(spoken * 3)
    assert all(4 <= len(piece.split()) <= 50 for piece in pieces)
    assert len(texts(" ".join(spoken[:3]))) == len(texts(" ".join(spoken) + ".")) == 1
