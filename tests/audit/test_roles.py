import pytest

from srl_neural.audit import roles
from srl_neural.core.errors import SrlError
from srl_neural.evaluation.scores import total
from srl_neural.experiments.cleaning import BASELINE, masked, try_cleaning
from srl_neural.formats import jsonl


def proposition(subject, verb, thing, subject_role="I-Arg0"):
    return (
        f"{subject}\tN-H\t1\t{verb}\tI-NP\tI-SUB\t(S(NP-SUB*)\t{subject_role}\n"
        f"{verb}\tV-H\t1\t{verb}\tI-VP\tO\t(VP*\tI-Rel\n"
        f"{thing}\tN-H\t1\t{verb}\tI-NP\tI-DOB\t(NP-DOB*)))\tI-Arg1\n\n"
    )


def read(tmp_path, *blocks, kind="columns"):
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


def test_input_without_roles_is_refused(tmp_path):
    with pytest.raises(SrlError, match="holds no roles"):
        read(tmp_path, '{"text": "Mưa."}\n', kind="jsonl")
