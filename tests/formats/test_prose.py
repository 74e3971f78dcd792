import io

import pytest

from srl_neural.core.errors import InputError
from srl_neural.formats.reading import read

VIETNAMESE = "Mẹ đã mua cam ở chợ.\n"
MALAYALAM = "അമ്മ കുട്ടിക്ക് പുസ്തകം കൊടുത്തു.\n"


def texts(text, language="vi", kind="lines"):
    return [sentence.text for sentence in read(io.StringIO(text), "file", kind, language=language)]


@pytest.mark.parametrize(
    "table",
    [
        "id,text\n1,Mẹ mua cam.\n",
        "id, text\n1, Mẹ mua cam.\n2, Trời mưa.\n",
        'mã;kênh;lời nhắn\n01;web;"Hàng đẹp.\nSẽ mua lại."\n02;app;\n',
        "sep=;\nBáo cáo tháng năm;;\n\nkhách;nơi;ý kiến\nLan;Huế;Hàng đẹp, giá rẻ.\nHuy;Hà Nội;Giao chậm.\n",
        '1,"Hàng đẹp, giá rẻ.",5\n2,Giao chậm.,1\n',
        "Hàng đẹp.,5\nGiao chậm.,1\n",
        "khách,ý kiến\nLan,Hàng đẹp.\nHuy,Giao chậm.\n",
        "tên khách,nội dung\nChị Lan,Hàng đẹp, giá rẻ\nAnh Huy,Giao chậm\n",
        "Hàng đẹp.\ttốt\nGiao chậm.\txấu\n",
        "1\tMẹ mua cam.\n2\tTrời mưa.\n",
        "a1|Mẹ mua cam.|2020\na2|Trời mưa.|2021\n",
    ],
)
def test_a_table_is_not_taken_for_prose(table):
    with pytest.raises(InputError, match="--column"):
        texts(table, kind="text")


def test_iob_columns_are_not_taken_for_prose():
    with pytest.raises(InputError, match="IOB"):
        texts("Lan B-PER\nđến O\nHuế B-LOC\n")


@pytest.mark.parametrize(
    "prose",
    [
        "Hôm qua, trời mưa.\nHôm nay, trời nắng.\nNgày mai, trời râm.\n" * 3,
        "Giá tăng 1,5 lần.\nLãi suất là 6,5 phần trăm.\n" * 4,
        "1,5 triệu người đến.\n2,3 triệu người đi.\n",
        "hàng đẹp,giao nhanh\nshop tốt,sẽ mua lại\nok,cảm ơn\n",
        "hàng đẹp,giao nhanh,giá rẻ\nshop tốt,sẽ mua lại\ncảm ơn shop\n" * 4,
        "Gió đưa cành trúc,\nTiếng chuông xa,\n" * 4,
        "a) Người mua;\nb) Người bán;\nc) Người thuê;\n",
        "1.\tMẹ mua cam.\n2.\tTrời mưa.\n•\tNam đến.\n",
        "\tMẹ mua cam.\n\tTrời mưa.\n",
        "Lan:\tChào anh.\nHuy:\tChào em.\n",
        '"Đi thôi", Lan nói.\n"Chờ đã", Huy đáp.\n',
        "Nội dung, hình thức\nSách hay, bìa đẹp.\n",
        "Xem a.vn/?q=1,b ngay.\n",
        "me mua cam o cho\nIt rains.\n",
        "Tôi là Hoà, cô bé có hoá chất.\n",
        "Die Größe für Müller ändert sich.\nÇa a été très réussi.\n",
        MALAYALAM + VIETNAMESE,
        "C«ng ty ®· ®Õn.\n" + VIETNAMESE * 2,
        "Từ അമ്മ có nghĩa là mẹ.\n",
    ],
)
def test_prose_is_never_refused(prose):
    assert texts(prose) == [line.strip() for line in prose.splitlines()]


@pytest.mark.parametrize(
    ("text", "language", "message"),
    [
        ("MÑ ®· mua cam ë chî.", "vi", "not Unicode Vietnamese"),
        ("Meï ñaõ mua cam ôû chôï.", "vi", "not Unicode Vietnamese"),
        (VIETNAMESE.encode().decode("latin-1"), "vi", "decoded as another"),
        (MALAYALAM.encode().decode("cp1252", "replace"), "ml", "decoded as another"),
        (MALAYALAM * 2 + VIETNAMESE, "vi", "--language ml"),
        (VIETNAMESE, "ml", "--language vi"),
    ],
)
def test_another_encoding_or_script_is_named(text, language, message):
    with pytest.raises(InputError, match=f"^file:1: .*{message}"):
        texts(text, language)


def test_the_script_shows_through_the_escapes_of_json():
    with pytest.raises(InputError, match="--language ml"):
        texts('{"text": "\\u0d05\\u0d2e\\u0d4d\\u0d2e"}', kind="jsonl")
