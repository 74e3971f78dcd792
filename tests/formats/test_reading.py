import io
import unicodedata
from pathlib import Path

import pytest

import srl_neural
from srl_neural.core.errors import InputError
from srl_neural.formats.reading import read, read_file

ROOT = Path(__file__).parents[2]
SAMPLES = {
    "text": "examples/text.txt",
    "lines": "examples/text.txt",
    "words": "examples/words.txt",
    "trees": "examples/trees.txt",
    "xml": "tests/fixtures/formats-source.xml",
    "conll2005": "examples/gold.conll2005",
    "conll2009": "tests/fixtures/formats.conll2009",
    "conll2012": "examples/english.gold_conll",
    "vncorenlp": "tests/fixtures/formats-vncorenlp.txt",
    "conllu": "examples/gold.conllu",
    "jsonl": "examples/predicates.jsonl",
}
MARKUP = {kind: (ROOT / SAMPLES[kind]).read_text("utf-8") for kind in list(SAMPLES)[3:]}
MARKUP["columns"] = "Trời\tN-H\t1\tmưa\tI-NP\tI-SUB\t(S(NP-SUB*)\tI-Arg1\nmưa\tV-H\t1\tmưa\tI-VP\tO\t(VP*))\tI-Rel\n"
SAVED = {
    "mark": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "unended": str.rstrip,
    "blank lines": lambda text: "\n \n" + text.replace("\n\n", "\n\n\n") + "\n\n",
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
}


def summary(sentences):
    found = [
        (s.text, [w.text for w in s.words], [(f.predicate.text, [a[:2] for a in f.arguments]) for f in s.frames])
        for s in sentences
    ]
    return unicodedata.normalize("NFC", repr(found))


@pytest.mark.parametrize("kind", SAMPLES)
@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_save_it_gives_the_clean_result(kind, way, tmp_path):
    clean, path = ROOT / SAMPLES[kind], tmp_path / "bài viết.txt"
    path.write_bytes(SAVED[way](clean.read_text("utf-8")).encode())
    assert summary(read_file(path, kind)) == summary(read_file(clean, kind)) != "[]"


@pytest.mark.parametrize("kind", SAMPLES)
def test_another_encoding_is_named_and_then_read(kind, tmp_path):
    path = tmp_path / "sample"
    path.write_text((ROOT / SAMPLES[kind]).read_text("utf-8"), "utf-16-le")
    with pytest.raises(InputError, match="--encoding"):
        list(read_file(path, kind))
    assert summary(read_file(path, kind, "utf-16-le")) == summary(read_file(ROOT / SAMPLES[kind], kind))


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_tells_the_encoding(encoding, tmp_path):
    (tmp_path / "sample").write_text("\ufeffMẹ mua cam.\r\nTrời mưa.", encoding, newline="")
    assert [sentence.text for sentence in read_file(tmp_path / "sample", "lines")] == ["Mẹ mua cam.", "Trời mưa."]


@pytest.mark.parametrize("real", MARKUP)
def test_a_file_of_the_wrong_kind_names_the_right_input(real):
    for kind in {*SAMPLES, *MARKUP, "tagged"} - {real}:
        with pytest.raises(InputError, match=f"--input {real}$"):
            list(read(io.StringIO(MARKUP[real]), "file", kind))


@pytest.mark.parametrize("kind", [kind for kind in SAMPLES if kind != "lines"])
def test_a_file_tells_its_own_kind(kind):
    assert list(srl_neural.read(str(ROOT / SAMPLES[kind]))) == list(read_file(ROOT / SAMPLES[kind], kind))


@pytest.mark.parametrize("kind", MARKUP)
def test_text_given_as_markup_names_text(kind):
    with pytest.raises(InputError, match=r"file:[12]: .*--input text"):
        list(read_text("Nam giúp Huy học bài.\nTrời mưa.\n", kind))


def read_text(text, kind="text"):
    return read(io.StringIO(text), "file", kind)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("<s id=1>\n(TOP\n  (S\n    (NP-SUB\n      (N-H Trời))\n (VP (V mưa))))\n</s>\n", "trees"),
        ('[\n  {\n    "text": "Mưa"\n  }\n]', "jsonl"),
        ("( (S (N Trời) (V mưa)))", "trees"),
        ("(S (NP-SUB *E*) (VP (V mưa)))", "trees"),
        ("Trời/N đang/R mưa/V ./.", "tagged"),
        ("Trời\tN\nđang\tR\nmưa\tV\n.\t.", "tagged"),
        ("Trời N * - (A0*)\nmưa V * mưa (V*)", "conll2005"),
    ],
)
def test_other_layouts_are_not_taken_for_text(text, kind):
    with pytest.raises(InputError, match=f"--input {kind}"):
        list(read_text(text))


@pytest.mark.parametrize(
    "text",
    [
        "(VTC News) - Hôm qua trời mưa.",
        "(S (nhỏ), M (vừa)) là hai cỡ áo.",
        "(NP) Nam đến.",
        "{Nam} đến.",
        "<b>Nam</b> đến.",
        "# Tin mới",
        "1\tNam đến.",
        "5 * 3 bằng 15 (xem *)",
        "12/3 14/3 15/3",
        "(",
    ],
)
def test_ordinary_text_is_never_refused(text):
    assert [sentence.text for sentence in read_text(text, "lines")] == [text]


@pytest.mark.parametrize("kind", [*SAMPLES, "columns"])
def test_an_empty_file_has_no_records(kind):
    assert list(read_text("\n", kind)) == []


def test_a_line_is_one_record_and_words_lose_their_underscores():
    assert [s.text for s in read_text("Nam đến. Huy đi.\n\nMưa\n", "lines")] == ["Nam đến. Huy đi.", "Mưa"]
    (sentence,) = read_text("Học_sinh  đọc LBKT sách RBKT\n", "words")
    assert [word.text for word in sentence.words] == ["Học sinh", "đọc", "(", "sách", ")"]
