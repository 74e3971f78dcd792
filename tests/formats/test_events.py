"""Events from frames that are written out here, so that no model's mistakes are tested."""

import re
import unicodedata

import pytest

from srl_neural import Argument, Frame, Sentence, Span
from srl_neural.core.normalise import bare_letters
from srl_neural.formats.events import COLUMNS, events

SPELLINGS = [str, bare_letters, lambda text: unicodedata.normalize("NFD", text), str.upper]


def sentence(marked, spell=str):
    """A sentence of one frame from `[0 Nam] [TMP đã] [V đi]`. A score may follow a role, as in `[0:.4 Nam]`."""
    text, arguments = "", []
    for role, score, span, plain in re.findall(r"\[([^ :]+):?(\S*) ([^]]+)]|([^[]+)", marked):
        place = len(text), len(text := text + spell(span or plain))
        if role == "V":
            predicate = Span(spell(span), *place)
        elif role:
            name = f"Arg{role}" if role.isdigit() else f"ArgM-{role}" if re.fullmatch("[A-Z]{3}", role) else role
            arguments.append(Argument(name, spell(span), *place, float(score) if score else None))
    return Sentence(text, frames=(Frame(predicate, tuple(arguments)),))


def event(marked, spell=str, min_score=0):
    [row] = events([sentence(marked, spell)], 0, min_score)
    return row


def test_every_argument_has_a_column():
    row = event(
        "[TMP Mai] [0:.9 Lan] [TMP sẽ] [MOD phải] [V gửi] [1:.7 thư] [2 cho mẹ] [MNR thật nhanh] [DIR về quê] "
        "[LOC ở bưu điện] [TMP lúc 8 giờ] [CAU vì Tết] [PRP để chúc] [COM cùng Huy] [ArgM-Partice nhé]"
    )
    assert list(row) == list(COLUMNS)
    assert list(row.values())[2:] == [
        "gửi", 16, 19, "Lan", "thư", "cho mẹ", "Mai; lúc 8 giờ", "về quê; ở bưu điện", "vì Tết; để chúc", "thật nhanh",
        False, False, "phải", "sẽ", "ArgM-COM: cùng Huy; ArgM-Partice: nhé", 0.7,
    ]  # fmt: skip


@pytest.mark.parametrize("spell", SPELLINGS)
@pytest.mark.parametrize(
    ("column", "spans"),
    [
        ("aspect", "đã, sẽ, đang, vừa mới, đã từng, vẫn còn, đã và đang, cũng, sắp, r, chưa từng, không bao giờ"),
        (
            "when",
            "hôm qua, mai, hè, vừa rồi, mới đây, vừa qua, từng ngày, mỗi ngày, năm mới, sau đó, khi trời đã tối, 5h",
        ),
    ],
)
def test_a_tense_word_is_not_a_time(spell, column, spans):
    for span in spans.split(", "):
        row = event(f"[0 Lan] [TMP {span}] [V đi]", spell)
        assert (row[column], row["when"] + row["aspect"]) == (spell(span), spell(span))


@pytest.mark.parametrize("spell", SPELLINGS)
@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[0 Lan] [V mua] [1 cam]", ""),
        ("[0 Lan] [NEG không] [V mua]", "negated"),
        ("[0 mk] [NEG ko] [V mua]", "negated"),
        ("[0 mk] [MOD k thể] [V mua]", "negated"),
        ("[0 Lan] [MOD không thể] [V mua]", "negated"),
        ("[NEG Đừng] [V mua]", "negated"),
        ("[0 Lan] [TMP chưa từng] [V mua]", "negated"),
        ("[0 Lan] [NEG chưa] [TMP từng] [V mua]", "negated"),
        ("[0 Lan] không [V mua]", "negated"),
        ("[0 Không ai] [V mua]", "negated"),
        ("[V Gọi] [NEG k] dc", "negated"),
        ("[0 Tôi] [V nghe] [NEG không] rõ.", "negated"),
        ("[0 Hàng không] [V phát triển]", ""),
        ("[0 Không khí] [V lạnh]", ""),
        ("[0 Lan] [TMP không ngừng] [V học]", ""),
        ("[0 Lan] [NEG không chỉ] [V học]", ""),
        ("[0 Lan] [MOD không thể] [NEG không] [V đi]", ""),
        ("[0 Bạn] có [V đi] [ArgM-Partice không]?", ""),
        ("[0 Bạn] có [V đi] [NEG không]?", ""),
        ("[0 Shop] [V giao] [1 hàng] [NEG chưa] ạ", ""),
        ("[0 Shop] [V giao] [TMP chưa]?", ""),
        ("[V ship] dc [NEG k] shop", ""),
        ("[0 Bạn] [NEG không] [V đi] phải [NEG không]?", "negated"),
        ("[0 Bên B] [NEG không] [MOD được] [V chuyển nhượng]", "negated"),
        ("[0 Bên B] [MOD không được] [V chuyển nhượng] [1 xe]", "negated"),
        ("[NEG Không] [MOD được] [V chuyển nhượng] [1 xe]", "negated"),
        ("[NEG k] [MOD dc] [V hút] [1 thuốc]", "negated"),
        ("[0 Nhân viên] [MOD được] [V mang] [1 máy] về", ""),
        ("[0 Tôi] [V nhận] được [1 thư]", ""),
        ("[1 Nam] [MOD bị] [0 Huy] [V đánh]", "passive"),
        ("[0 Nam] [MOD bị] [V phạt]", "passive"),
        ("[1 Hàng] [NEG không] [MOD được] [V giao]", "negated passive"),
        ("[1 Vé] [NEG không] [MOD được] [V chuyển nhượng]", "negated"),
        ("[1 Bên B] [NEG không] [MOD được] [V bán] [1 xe]", "negated"),
        ("[1 Cầu] [MOD được] [V xây] [0 bởi họ]", "passive"),
        ("[1 hàng] [MOD dc] [V gói] kỹ", "passive"),
        ("[MOD Được] [V tặng] [1 quà]", "passive"),
        ("[1 Hàng] [NEG chưa] [MOD được] [V giao]", "negated passive"),
        ("[1 Cầu] do [0 tỉnh] [V xây]", "passive"),
        ("[1 Cầu] [0 do tỉnh] [V xây]", "passive"),
        ("Do [0 tỉnh] [V xây] [1 cầu]", ""),
        ("[1 Cầu này] [0 tỉnh] [V xây]", ""),
        ("[1 Nam] [MOD bị] [V ốm]", ""),
        ("[0 Tôi] [MOD bị] [V mất] [1 ví]", ""),
    ],
)
def test_negation_and_voice(spell, marked, expected):
    row = event(marked, spell)
    assert [name for name in ("negated", "passive") if row[name]] == expected.split()


def test_a_passive_marker_counts_even_with_no_role():
    assert event("[1 Nam] bị [V phạt]")["passive"]


def test_only_a_marker_that_means_may_is_a_modal():
    assert event("[0 B] [NEG không] [MOD được] [V bán]")["modality"] == "được"
    for marked in ("[1 Xe] [MOD được] [V bán]", "[1 Nam] [MOD bị] [V ốm]"):
        assert (event(marked)["modality"], event(marked)["other"][:8]) == ("", "ArgM-MOD")


def test_a_doubtful_argument_is_dropped_but_never_inverts_the_event():
    row = event("[0:.9 Lan] [NEG:.3 không] [V mua] [1:.4 cam]", min_score=0.5)
    assert (row["who"], row["what"], row["negated"], row["score"]) == ("Lan", "", True, 0.9)


@pytest.mark.parametrize("roles", [("ARG0", "ARGM-NEG", "ARG1", "ARGM-TMP"), ("A0", "AM-NEG", "A1", "AM-TMP")])
def test_other_spellings_of_the_roles(roles):
    row = event("[{} Ann] did [{} not] [V sell] [{} it] [{} today]".format(*roles))
    assert (row["who"], row["what"], row["when"], row["negated"]) == ("Ann", "it", "today", True)


def test_karakas_whole_words_and_negated_verbs():
    arguments = Argument("Experiencer", "എനിക്ക്", 0, 7), Argument("Patient", "മക്കള", 8, 13, root="മക്കൾ")
    frame = Frame(Span("ില്ല", 13, 17), arguments, negated=True, root="ഇല്ല")
    [row] = events([Sentence("എനിക്ക് മക്കളില്ല", frames=(frame,), offset=10)], 3)
    assert [row[name] for name in ("row", "predicate", "start", "who", "what", "negated")] == [
        3, "ഇല്ല", 23, "എനിക്ക്", "മക്കൾ", True,
    ]  # fmt: skip


@pytest.mark.parametrize(("verb", "passive"), [("കൊല്ലപ്പെട്ടു", True), ("ഇഷ്ടപ്പെട്ടു", False), ("രേഖപ്പെടുത്തി", False)])
def test_the_malayalam_passive(verb, passive):
    assert event(f"[Patient അവൻ] [V {verb}]")["passive"] is passive


def test_a_document_with_no_frame_keeps_its_text():
    [row] = events([Sentence("Ôi!"), Sentence("😍")], 2)
    assert (row["row"], row["sentence"], row["predicate"], row["start"]) == (2, "Ôi! 😍", "", None)
