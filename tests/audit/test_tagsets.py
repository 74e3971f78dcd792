import pytest

from srl_neural.audit import convert, purity
from srl_neural.audit.mapping import TagMapping, load_mapping, shipped_mappings
from srl_neural.core.errors import SrlError

THESIS = (
    ["Tôi/Pp sống/Vitn ở/Cm"] * 3 + ["Tôi/Pp đứng/Vits ở/Cm"] + ["mẹ/Nc Lan/Np bảo/Vt"] * 7 + ["mẹ/Nc tôi/Pp bảo/Vt"]
)


def test_purity_of_the_thesis_example(corpus_of):
    report = purity.report(corpus_of(*THESIS), [TagMapping("verbs", {"Vitn": "V", "Vits": "V"})])
    assert [(r["majority"], r["tokens"], r["purity"]) for r in report.tables[0].records] == [
        (10, 12, 0.8333),
        (11, 12, 0.9167),
    ]
    assert [(r["left"], r["right"], r["line"]) for r in report.tables[1].records] == [("mẹ", "bảo", 5), ("Tôi", "ở", 1)]
    assert report.warnings == ["verbs lacks these tags, which stay as they are: Cm Nc Np Pp Vt"]


def test_of_ten_thousand_frames_a_frequent_one_occurs_more_than_three_times(corpus_of):
    filler = [" ".join(f"w{line}.{word}/N" for word in range(102)) for line in range(99)]
    last = " ".join(f"z{word}/N" for word in range(95))
    total, frames = purity.frequent_frames(corpus_of(*["a/N b/N c/N"] * 3, *["d/N e/N f/N"] * 4, *filler, last))
    assert (total, list(map(len, frames))) == (10_000, [4])


def test_a_corpus_without_frames_has_no_purity(corpus_of):
    assert purity.report(corpus_of("a/N b/V")).tables[0].records[0]["purity"] is None


def test_a_word_is_lost_only_if_two_of_its_tags_merge(corpus_of):
    corpus = corpus_of("con/N con/N cá/N con/A", "con/Nc cái/Nc cuốc/N cuốc/V")
    total, tags, words = (table.records for table in convert.report(corpus, [load_mapping("treebank-basic")]).tables)
    figures = ("lost_types", "types", "lost_tokens", "tokens")
    assert [total[0][key] for key in figures] == [1, 4, 3, 8]
    assert [[tag["tag"], *(tag[key] for key in figures)] for tag in tags] == [["N", 1, 4, 3, 6]]
    assert [(word["text"], word["merged"], word["line"]) for word in words] == [("con", {"N": 2, "Nc": 1}, 2)]


@pytest.mark.parametrize(
    ("name", "outside", "size"),
    [("vnqtag-40", "X", 40), ("vnqtag-25", "", 25), ("vnqtag-basic", "X", 8), ("treebank-basic", "X PUNCT", 8)],
)
def test_shipped_reductions_have_their_stated_size(name, outside, size):
    assert len({tag for tag in load_mapping(name).targets.values() if tag.isalpha()} - set(outside.split())) == size


def test_every_vnqtag_mapping_covers_the_59_tags():
    sources = {frozenset(load_mapping(name).targets) for name in shipped_mappings() if name.startswith("vnqtag")}
    assert list(map(len, sources)) == [59]


def test_a_mapping_file_may_have_comments_and_a_hash_tag(tmp_path):
    (path := tmp_path / "m").write_bytes(b"\xef\xbb\xbf# my tags\r\nNp N\r\n\r\n#\tSYM\t# a sign\r\n")
    assert load_mapping(str(path)).targets == {"Np": "N", "#": "SYM"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Np\tN\nNc\n", ":2: expected"),
        ("Np Nc N\n", ":1: expected"),
        ("Np\tN\nNp\tV\n", ":2: Np already"),
        ("", "empty"),
    ],
)
def test_a_bad_mapping_names_its_line(tmp_path, text, message):
    (path := tmp_path / "m").write_text(text)
    with pytest.raises(SrlError, match=message):
        load_mapping(str(path))


def test_a_mapping_of_another_tagset_is_refused():
    with pytest.raises(SrlError, match="none of the corpus's tags"):
        load_mapping("vnqtag-25").apply(["NOUN", "VERB"])
