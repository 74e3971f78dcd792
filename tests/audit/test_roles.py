import json

import pytest

from srl_neural.audit import roles
from srl_neural.core.errors import SrlError
from srl_neural.evaluation.scores import total
from srl_neural.experiments.cleaning import BASELINE, masked, try_cleaning
from srl_neural.formats import jsonl
from srl_neural.formats.kinds import WITH_ROLES


def proposition(subject, verb, thing, subject_role="I-Arg0"):
    return (
        f"{subject}\tN-H\t1\t{verb}\tI-NP\tI-SUB\t(S(NP-SUB*)\t{subject_role}\n"
        f"{verb}\tV-H\t1\t{verb}\tI-VP\tO\t(VP*\tI-Rel\n"
        f"{thing}\tN-H\t1\t{verb}\tI-NP\tI-DOB\t(NP-DOB*)))\tI-Arg1\n\n"
    )


def read(tmp_path, *blocks, kind=None):
    (path := tmp_path / "roles.txt").write_text("".join(blocks), encoding="utf-8")
    return roles.read_propositions([path], kind)


def summary(corpus, **options):
    records = roles.report(corpus, **options).tables[0].records
    return [(r["line"], r["sentence"], r["text"], r["tag"], r["suggested"]) for r in records]


CLEAN = [proposition(f"người{n}", f"làm{n % 7}", f"việc{n}") for n in range(60)]


def test_a_phrase_with_two_roles_under_one_predicate(tmp_path):
    blocks = [
        proposition("mẹ", "mua", "cá"),
        proposition("Mẹ", "mua", "rau", "I-Arg2"),
        proposition("mẹ", "mua", "gạo"),
    ]
    corpus = read(tmp_path, *blocks, proposition("mẹ", "bán", "cá", "I-Arg3"))
    assert summary(corpus, labeller=False) == [(5, 2, "Mẹ", "Arg2", "Arg0")]
    # Without trees, from a format with one sentence a line.
    lines = [jsonl.dumps(placed.sentence, words=False, tree=False) for placed in corpus]
    assert summary(read(tmp_path, "\n", *lines, kind="jsonl"), labeller=False)[0] == (3, 2, "Mẹ", "Arg2", "Arg0")


def test_variation_on_one_side_of_the_predicate_outranks_variation_across_it(tmp_path):
    across = [proposition("Lan", "giúp", "Huy"), proposition("Huy", "giúp", "Mai")]
    beside = [proposition("mẹ", "mua", "cá"), proposition("mẹ", "mua", "rau", "I-Arg1")]
    assert [row[2] for row in summary(read(tmp_path, *across, *beside), labeller=False)] == ["mẹ", "mẹ", "Huy", "Huy"]


def test_the_labeller_doubts_a_wrong_role_and_a_missing_one(tmp_path):
    pytest.importorskip("sklearn")
    others = [f"và\tC\t1\tđi\tO\tO\t(S*\tO\nđi{n}\tV-H\t1\tđi\tI-VP\tO\t(VP*))\tI-Rel\n\n" for n in range(10)]
    corpus = read(
        tmp_path, proposition("bé", "ăn", "cơm", "I-Arg1"), proposition("bà", "đọc", "báo", "O"), *CLEAN, *others
    )
    assert sorted(summary(corpus)) == [(1, 1, "bé", "Arg1", "Arg0"), (5, 2, "bà", "O", "Arg0")]


def test_masking_makes_a_role_unknown_and_training_goes_on_without_it(tmp_path):
    pytest.importorskip("sklearn")
    sentences = [placed.sentence for placed in read(tmp_path, proposition("bé", "ăn", "cơm", "I-Arg1"), *CLEAN)]
    cleaned = masked(sentences, roles.find(sentences))
    (frame,) = cleaned[0].frames
    assert ([a.text for a in frame.arguments], [span.text for span in frame.unknown]) == (["cơm"], ["bé"])
    assert cleaned[1:] == sentences[1:]
    results = try_cleaning(sentences[:50], sentences[50:], [1.0])
    assert total(results[1.0, BASELINE]).f1 == total(results[1.0, "halve all"]).f1 == 100


def conllu(role, words=True):
    rows = ["1\tmẹ\t_\t_\t_", f"2\tmua\tmua.01\t{role}:1\t{role}:1-1"]
    columns = "ID FORM UP:PRED UP:ARGHEADS UP:ARGSPANS"
    if not words:
        rows, columns = [row.replace("mẹ\t", "").replace("mua\t", "") for row in rows], columns.replace(" FORM", "")
    return f"# global.columns = {columns}\n" + "\n".join(rows) + "\n\n"


def record(role, copies=1):
    frames = [
        {"predicate": {"start": at + 3, "end": at + 6}, "arguments": [{"role": role, "start": at, "end": at + 2}]}
        for at in range(0, 7 * copies, 7)
    ]
    return json.dumps({"text": " ".join(["mẹ mua"] * copies), "frames": frames}) + "\n"


FORMATS = {
    "columns": (lambda role: proposition("mẹ", "mua", "cá", f"I-Arg{role}"), 9),
    "conll2005": (lambda role: f"mẹ N (S(NP*) - (A{role}*)\nmua V (VP*)) mua (V*)\n\n", 7),
    "conll2009": (
        lambda role: f"1 mẹ _ _ N N _ _ 2 2 SBJ SBJ _ _ A{role}\n2 mua mua mua V V _ _ 0 0 ROOT ROOT Y mua.01 _\n\n",
        7,
    ),
    "conll2012": (
        lambda role: (
            f"#begin document (d); part 000\nd 0 0 mẹ N (TOP(S(NP*) - - - - * (ARG{role}*) -\n"
            "d 0 1 mua V (VP*))) mua 01 - - * (V*) -\n\n#end document\n"
        ),
        12,
    ),
    "conllu": (lambda role: conllu(f"A{role}"), 10),
    "jsonl": (lambda role: record(f"Arg{role}"), 3),
}


@pytest.mark.parametrize("kind", FORMATS)
def test_labelled_formats_are_detected_and_give_the_line_of_a_finding(tmp_path, kind):
    sentence, line = FORMATS[kind]
    assert summary(read(tmp_path, *map(sentence, "002")), labeller=False) == [(line, 3, "mẹ", "Arg2", "Arg0")]


def test_roles_without_words_are_joined_to_their_conllu(tmp_path):
    paths = [tmp_path / "a.conllu", tmp_path / "a.conllup"]
    paths[0].write_text(("1\tmẹ" + "\t_" * 8 + "\n2\tmua" + "\t_" * 8 + "\n\n") * 3, encoding="utf-8")
    paths[1].write_text("".join(conllu(role, words=False) for role in ("A0", "A0", "A2")), encoding="utf-8")
    for named in (paths, paths[1:]):
        assert summary(roles.read_propositions(named), labeller=False) == [(10, 3, "mẹ", "Arg2", "Arg0")]


def test_a_finding_in_a_long_record_shows_only_the_words_near_it(tmp_path):
    corpus = read(tmp_path, record("Arg0", 300), record("Arg1", 250))
    records = roles.report(corpus, labeller=False).tables[0].records
    assert [record["word"] for record in records] == list(range(1, 500, 2))
    assert (records[99]["left"], records[99]["right"]) == ("mẹ mua " * 5, " mua mẹ" * 5)


def test_too_many_roles_or_predicates_in_a_tree_are_refused(tmp_path):
    with pytest.raises(SrlError, match=":501: there are more than 500 different roles"):
        read(tmp_path, *(record(f"role{number}") for number in range(501)))
    sisters = json.loads(record("Arg0", 101)) | {"tree": f"(S {'(NP (N mẹ)) (VP (V mua)) ' * 101})"}
    with pytest.raises(SrlError, match=":1: the tree has 101 predicates, over the limit of 100"):
        read(tmp_path, json.dumps(sisters))


def test_a_format_without_roles_is_refused_with_those_that_have_them(tmp_path):
    with pytest.raises(SrlError, match=", ".join(WITH_ROLES)):
        read(tmp_path, "(S (NP (N mẹ)) (VP (V mua)))")


def test_input_without_roles_is_refused(tmp_path):
    with pytest.raises(SrlError, match="holds no roles"):
        read(tmp_path, '{"text": "Mưa."}\n', kind="jsonl")
