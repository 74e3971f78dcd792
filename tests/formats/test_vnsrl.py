from srl_neural.formats import vnsrl
from srl_neural.formats.jsonl import from_record


def test_vnsrl_output_has_the_tree_without_punctuation_and_a_line_a_predicate():
    frame = {"predicate": {"start": 16, "end": 19}, "arguments": [{"role": "Arg0", "start": 0, "end": 15}]}
    tree = "(S (NP (N Học_sinh) (LBKT LBKT) (Np An) (RBKT RBKT)) (V đọc) (XP (. .)))"
    assert vnsrl.dumps(from_record({"tree": tree, "frames": [frame]})) == (
        "( S ( NP ( N Học_sinh ) ( LBKT LBKT ) ( Np An ) ( RBKT RBKT ) ) ( V đọc ) )\n"
        "- Predicate: đọc - Arg0: Học_sinh LBKT An RBKT - \n\n"
    )
