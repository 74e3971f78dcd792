import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from srl_neural.core.errors import InputError
from srl_neural.core.labels import parse_label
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
        ("Nam đi học.", "outside any tree"),
        ("(S " * 300, "deeper than the limit"),
    ],
)
def test_a_malformed_tree_names_its_line_and_cause(bad, cause):
    with pytest.raises(InputError, match=f"^f.txt:2: .*{cause}"):
        read(f"{CLEAN}\n{bad}\n{CLEAN}\n")


LEAVES = st.sampled_from(["(N nhà)", "(V-H phát_triển)", "(NP-SUB *E*)", "(, ,)", "(LBKT LBKT)"])
TREES = st.recursive(LEAVES, lambda below: st.lists(below, min_size=1, max_size=3).map(lambda c: f"(VP {' '.join(c)})"))


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(TREES, max_size=3), st.sampled_from([" ", "\n\t", "  \r\n "]))
def test_trees_survive_any_spacing(sources, space):
    sentences = read("\n".join(source.replace(" ", space) for source in sources))
    assert [str(sentence.tree) for sentence in sentences] == sources
    assert all(s.text[w.start : w.end] == w.text for s in sentences for w in s.words)
    assert all([leaf.start for leaf in s.tree.leaves()] == list(range(len(s.words))) for s in sentences)
