import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from srl_neural.core.errors import InputError
from srl_neural.core.labels import parse_label
from srl_neural.corpora.treebank import mended
from srl_neural.formats import trees

CLEAN = "(S (NP-SUB (N-H học_sinh)) (VP (V-H đọc)) (. .))"


def read(text):
    return list(trees.read(text.splitlines(keepends=True), "f.txt"))


@pytest.mark.parametrize(
    "text",
    [
        "( S ( NP-SUB ( N-H học_sinh ) ) ( VP ( V-H đọc ) ) ( . . ) )",
        "(S\r\n  (NP-SUB (N-H học sinh))\r\n  (VP(V-H\r\n đọc))\r\n  (. .))\r\n\r\n",
        f"(TOP {CLEAN})",
        f"(ROOT\n{CLEAN}\n)",
        f"( {CLEAN} )",
        f'<s id="1">\n{CLEAN}\n\n</s>\n',
        "(S (NP-SUB (N-H học_sinh)) (VP ((V-H đọc))) (. .))",
    ],
)
def test_every_layout_gives_the_same_tree(text):
    [sentence] = read(text)
    assert (sentence.text, str(sentence.tree)) == ("học sinh đọc .", CLEAN)


def test_traces_are_not_words_and_brackets_are_brackets():
    source = "(S (NP-SUB *E*) (VP (V-H đi) (LBKT LBKT) (M 2) (RBKT RBKT) (NP-DOB-1 *T*)))"
    [sentence] = read(source)
    assert sentence.text == "đi ( 2 )"
    assert str(sentence.tree) == source


@pytest.mark.parametrize(
    ("new", "old"), [("NNP", "Np"), ("V:cop-H", "V-H"), ("NP-COM", "NP-DOB"), ("NP-PN", "NP"), ("PUNCT", ",")]
)
def test_both_label_schemes_map_to_one(new, old):
    assert parse_label(new) == parse_label(old)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("(S (NP (N a))", "lacks 1 closing bracket"),
        ("(S (N a)))", "no opening one"),
        ("(S (NP) (N a))", "holds no word"),
        ("(S Nam (N a))", "'Nam' has no bracket"),
        ("(S (N áo) (N cỡ) S)", "'S' has no bracket"),
        ("(S (N áo) N cỡ A nhỏ)", "'N cỡ A nhỏ' has no bracket"),
        ("(S VP (V đi))", "'VP' has no bracket"),
        ("(S (N a)) (VP (V b))", "closes too early"),
        ("  (VP (V b))", "closes too early"),
        ("(S (N a)) (S (V b)))", "no opening one"),
        ("Nam đi học.", "outside any tree"),
        ("(S " * 300, "deeper than the limit"),
    ],
)
def test_a_malformed_tree_names_its_line_and_cause(bad, cause):
    with pytest.raises(InputError, match=f"^f.txt:2: .*{cause}"):
        read(f"{CLEAN}\n{bad}\n{CLEAN}\n")


@pytest.mark.parametrize(
    ("text", "line"),
    [("(S\n (N a)\n (VP (V b)\n  c)\n (. .))", 4), ("(S\n (N a))\n (VP (V b))", 3), ("<s>\n(S (N a))\n(V b)\n</s>", 3)],
)
def test_a_slip_in_an_indented_tree_names_its_own_line(text, line):
    with pytest.raises(InputError, match=f"^f.txt:{line}: "):
        read(text)


def test_whole_sentences_may_share_a_line():
    assert [n for n, _ in trees.read_numbered([f"{CLEAN} (S", "(N a)) (S (N b))"], "f.txt")] == [1, 1, 2]


def test_the_treebanks_module_mends_its_slips():
    slips = "(S (NP-SUB (N-H học_sinh))_\n\tVP (VP (V-H đọc)\n\t\tN-H tin_học) (. .))\n"
    [sentence] = trees.read(map(mended, slips.splitlines()), "f.txt")
    assert str(sentence.tree) == CLEAN.replace("đọc)", "đọc) (N-H tin_học)")


def test_another_languages_words_and_tags_stay():
    [sentence] = read("(S (NP (NNP Ann)) (VP (VBZ is) (RB n't) (-LRB- -LRB-) (NN a_b)) (. .))")
    assert (
        " ".join(f"{word.text}/{word.pos}" for word in sentence.words) == "Ann/NNP is/VBZ n't/RB -LRB-/-LRB- a_b/NN ./."
    )


LEAVES = st.sampled_from(["(N nhà)", "(V-H phát_triển)", "(NP-SUB *E*)", "(, ,)", "(LBKT LBKT)"])
TREES = st.recursive(LEAVES, lambda below: st.lists(below, min_size=1, max_size=3).map(lambda c: f"(VP {' '.join(c)})"))


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(TREES, max_size=3), st.sampled_from([" ", "\n\t", "  \r\n "]))
def test_trees_survive_any_spacing(sources, space):
    sentences = read("\n".join(source.replace(" ", space) for source in sources))
    assert [str(sentence.tree) for sentence in sentences] == sources
    assert all(s.text[w.start : w.end] == w.text for s in sentences for w in s.words)
    assert all([leaf.start for leaf in s.tree.leaves()] == list(range(len(s.words))) for s in sentences)
