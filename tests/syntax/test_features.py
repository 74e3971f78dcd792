import pytest

from srl_neural.formats.trees import parse
from srl_neural.syntax.constituents import constituents, node_mapping
from srl_neural.syntax.features import candidates
from srl_neural.syntax.predicates import find_predicates

PAPER = parse(
    "(S (NP-SUB (N-H Bà)) (VP (V-H nói) (SBAR (S (NP-SUB (P-H nó)) (VP (V-H là) (NP (N-H con_trai) (P tôi) (T mà)))))))"
)


def texts(nodes):
    return [" ".join(leaf.word for leaf in node.leaves()) for node in nodes]


def test_the_papers_constituents():
    assert texts(constituents(PAPER, 3, 4)) == ["Bà", "nói", "nó", "con_trai tôi mà"]


def test_the_papers_features():
    _, _, subject, complement = candidates(PAPER, 3, 4)
    assert (subject.phrase_type, subject.function_tag, subject.position, subject.voice) == ("NP", "SUB", 0, 1)
    assert (subject.path, subject.partial_path, subject.distance) == ("NP↑S↓VP↓V", "NP↑S", 3)
    assert (subject.predicate, subject.predicate_type, subject.subcategorisation) == ("là", "V", "VP(V,NP)")
    assert (complement.head_word, complement.position) == ("con trai", 1)


def test_node_mapping_gives_each_stretch_once():
    found = texts(c.node for c in candidates(PAPER, 3, 4, extract=node_mapping))
    assert found == ["Bà", "nói", "nó", "con_trai tôi mà", "con_trai", "tôi", "mà"]


@pytest.mark.parametrize(
    ("sister", "expected"),
    [
        ("(NP (NP-DOB (N a)) (NP-TMP (N b)))", ["a", "b"]),
        ("(NP (NP (N a)) (NP (N b)))", ["a b"]),
        ("(NP (NP-DOB (N a)) (PP-LOC (E b)))", ["a b"]),
        ("(NP (N a) (N-TMP b))", ["a b"]),
        ("(NP (NP-DOB (N a)) (, ,) (NP-TMP (N b)))", ["a", "b"]),
        ("(NP *E*) (, ,) (NP (N a) (, ,) (NP (N b) (. .))) (PUNCT .)", ["a , b"]),
    ],
)
def test_which_sisters_are_split_or_trimmed(sister, expected):
    assert texts(constituents(parse(f"(VP (V v) {sister})"), 0, 1)) == expected


def test_a_predicate_over_several_phrases_has_the_sisters_of_each():
    tree = parse("(S (NP-SUB (P họ)) (VP (V-H đi) (VP (V-H xem) (NP-DOB (N phim)))))")
    assert [(c.head_word, c.predicate) for c in candidates(tree, 1, 3)] == [("họ", "đi xem"), ("phim", "đi xem")]


def test_both_label_schemes_give_the_same_features():
    old = parse("(S (NP-SUB (P-H nó)) (VP (R đã) (V-H tìm) (V ra) (NP-DOB (N-H sách))) (. .))")
    new = parse("(S (NP-SUB (PRO:per-H nó)) (VP (ADV đã) (VRD (V-H tìm) (V ra)) (NP-DOB (N-H sách))) (PUNCT .))")
    assert [c[1:] for c in candidates(old, 2, 3)] == [c[1:] for c in candidates(new, 2, 3)]


def test_a_passive_marker_sets_the_voice_and_is_no_predicate():
    tree = parse("(S (NP-SUB (N cá)) (VP (V-H bị) (SBAR (S (NP-SUB (N mèo)) (VP (V-H ăn))))))")
    assert find_predicates(tree) == [(3, 4)]
    assert {c.voice for c in candidates(tree, 3, 4)} == {0}


def test_predicates_are_verbs_and_predicative_adjectives():
    assert find_predicates(PAPER) == [(1, 2), (3, 4)]
    tree = parse("(S (NP-SUB (N-H phòng) (VP (V-H họp)) (AP (A-H mới))) (AP-PRD (R rất) (A-H rộng)))")
    assert find_predicates(tree) == [(4, 5)]
