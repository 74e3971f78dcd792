import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from srl_neural.core.errors import InputError
from srl_neural.formats import columns, jsonl

SAMPLE = (Path(__file__).parents[1] / "fixtures" / "columns.txt").read_text(encoding="utf-8")


def read(text):
    return list(columns.read(text.splitlines(keepends=True), "set.txt"))


def test_a_block_gives_words_tree_and_frame():
    sentence = read(SAMPLE)[0]
    assert sentence.text == "Cô giáo đã đọc bài thơ"
    assert sentence.predicates_given
    assert sentence.frames[0].predicate.text == "đọc"
    roles = [(a.role, a.text) for a in sentence.frames[0].arguments]
    assert roles == [("Arg0", "Cô giáo"), ("ArgM-TMP", "đã"), ("Arg1", "bài thơ")]


@pytest.mark.parametrize(
    ("index", "tree"),
    [
        (1, "(S (NP-SUB (-NONE- *E*)) (VP (R sẽ) (V-H sửa) (NP-DOB (N-H mái_nhà))))"),
        (2, "(S (NP-SUB (Nc-H Chú) (Np *NAME*)) (VP (V-H trồng) (NP-DOB (N-H cam))))"),
        (3, "(S (NP-SUB (Np-H *NAME*)) (VP (V-H vẽ) (NP-DOB (Nc-H con) (N mèo))))"),
        (4, "(S (NP-SUB (P-H Tôi)) (VP (V-H chơi) (PP (E-H với))))"),
    ],
)
def test_lost_brackets_are_put_back(index, tree):
    assert str(read(SAMPLE)[index].tree) == tree


def test_exported_traces_and_brackets_stay_words_through_json():
    sentence = read(SAMPLE)[5]
    assert sentence.text == "Bà *E* LBKT gà RBKT"
    again = jsonl.from_record(jsonl.to_record(sentence))
    assert (again.words, again.frames) == (sentence.words, sentence.frames)


@pytest.mark.parametrize("ending", ["", "\tO", "\t_"])
def test_without_roles_the_predicate_column_is_used(ending):
    bare = "\n".join(line and line.rpartition("\t")[0] + ending for line in SAMPLE.splitlines())
    for sentence, gold in zip(read(bare), read(SAMPLE), strict=True):
        assert sentence.tree == gold.tree
        assert [(f.predicate, f.arguments) for f in sentence.frames] == [(gold.frames[0].predicate, ())]


def test_line_endings_spaces_and_blank_lines_change_nothing():
    assert read("\n" + SAMPLE.replace("\n\n", "\n\n\n").replace("\n", " \t\r\n").rstrip()) == read(SAMPLE)


def test_decomposed_accents_are_kept():
    decomposed = read(unicodedata.normalize("NFD", SAMPLE))
    assert [s.text for s in decomposed] == [unicodedata.normalize("NFD", s.text) for s in read(SAMPLE)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("đã\tR\t1\t", "đã\t", "set.txt:2: expected 8 tab-separated columns, found 6"),
        ("(VP*\tI-ArgM-TMP", "VP\tI-ArgM-TMP", "set.txt:2: column 7"),
        ("I-ArgM-TMP", "TMP", "set.txt:2: column 8"),
        ("*)))\tI-Arg1", "*))))\tI-Arg1", "set.txt:5: a closing bracket"),
        ("\n\n", "\n", "set.txt:6: this word is outside any tree"),
        ("(S(NP", "(S" * 300 + "(NP", "set.txt:1: the tree is deeper"),
    ],
)
def test_a_bad_line_is_named(old, new, message):
    with pytest.raises(InputError, match=message):
        read(SAMPLE.replace(old, new, 1))


LABELS = st.lists(st.sampled_from(["(S", "(NP-SUB", "(NP", "(VP", "(Np-H", "(PP-LOC"]), max_size=4).map("".join)
ROWS = st.tuples(st.sampled_from(["O", "I-NP", "I-VP"]), st.sampled_from(["O", "I-SUB"]), LABELS, st.integers(0, 2))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(ROWS, min_size=1, max_size=6))
def test_any_brackets_give_an_error_or_a_tree_over_all_words(rows):
    text = "".join(f"w{i}\tN\t1\tw0\t{p}\t{f}\t{o}*{')' * c}\tO\n" for i, (p, f, o, c) in enumerate(rows))
    try:
        (sentence,) = read(text)
    except InputError as error:
        assert 1 <= error.line <= len(rows)
        return
    assert [(leaf.word, leaf.start) for leaf in sentence.tree.leaves()] == [(f"w{i}", i) for i in range(len(rows))]
    assert all(
        (n.start, n.end) == (n.children[0].start, n.children[-1].end) for n in sentence.tree.nodes() if n.children
    )
