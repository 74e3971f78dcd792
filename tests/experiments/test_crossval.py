import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from srl_neural.cli.main import run
from srl_neural.core.errors import SrlError
from srl_neural.experiments.comparison import compare
from srl_neural.experiments.crossval import crossval
from srl_neural.experiments.errors import sample_errors, score_unseen
from srl_neural.experiments.folds import CorpusFolds, parse_folds
from srl_neural.experiments.generated import generated_corpus
from srl_neural.experiments.paper import reproduce
from srl_neural.experiments.report import write_report
from srl_neural.formats.jsonl import dumps
from srl_neural.training.run import train

SAMPLE = (Path(__file__).parents[1] / "fixtures" / "columns.txt").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def small_propbank(tmp_path, monkeypatch):
    (tmp_path / "propbank").mkdir()
    for fold in range(10):
        (tmp_path / f"propbank/set_{fold}.txt").write_text(SAMPLE.replace("Tôi", f"Tôi{fold}"), encoding="utf-8")
    monkeypatch.setenv("SRL_NEURAL_DATA", str(tmp_path))


def test_a_fold_is_train_with_that_fold_in_any_process(tmp_path):
    crossval(["svm"], tmp_path / "out", folds=[2], keep_models=True, jobs=2)
    train("svm", tmp_path / "alone", fold=2)
    assert (tmp_path / "out/svm/fold-2/model.json").read_bytes() == (tmp_path / "alone/model.json").read_bytes()
    records = (tmp_path / "out/svm/fold-2.jsonl").read_text(encoding="utf-8").splitlines()
    assert [json.loads(record)["text"].split()[0] for record in records] == ["Cô", "sẽ", "Tôi2", "Bà"]


def test_it_resumes_by_fold_and_notices_a_changed_config(tmp_path):
    config, output, lines = tmp_path / "mine.toml", tmp_path / "out", []
    config.write_text('kind = "linear"')
    crossval([config], output, folds=[0], baselines=[])
    crossval([config], output, folds=[0, 1], baselines=[], report=lines.append)
    assert lines == ["mine, fold 1: F1 100.00"]
    config.write_text('kind = "linear"\nc = 0.5')
    with pytest.raises(SrlError, match="another config"):
        crossval([config], output, folds=[0], baselines=[])
    crossval([config], output, folds=[0], baselines=[], overwrite=True)
    assert not (output / "mine/fold-1.jsonl").exists()


def test_seeds_are_pooled_and_compared_with_the_papers_svm(tmp_path):
    results = compare(crossval(["svm-2017"], tmp_path / "out", folds=[0], seeds=[1, 2]))
    assert list(results) == ["svm", "svm-2017"]
    assert list(results["svm"]["f1_by_seed"]) == [1, 2]
    assert list(results["svm-2017"]["against"]) == ["svm"]


def test_the_report_has_the_papers_tables_and_plots(tmp_path):
    output = tmp_path / "out"
    trials = crossval([], output, folds=[0])
    paper = reproduce(output / "done.json", [0])
    assert reproduce(output / "done.json", [0], report=pytest.fail) == paper
    markdown = write_report(output, trials, [0], paper)
    assert "Φ15" in markdown and "73.53" in markdown
    assert json.loads((output / "report.json").read_bytes())["recall_ceilings"]["constituents"] == 100
    assert {path.name for path in output.glob("*.png")} == {"confusion-svm.png", "f1-by-role.png", "learning-curve.png"}


def test_lists_of_folds():
    assert parse_folds("7, 0-2,1") == [0, 1, 2, 7]
    for bad in ("10", "5-3", ""):
        with pytest.raises(SrlError, match="--folds"):
            parse_folds(bad)


def test_changed_data_is_noticed(tmp_path):
    crossval(["svm"], tmp_path / "out", folds=[0])
    (tmp_path / "propbank/set_5.txt").write_text(SAMPLE, encoding="utf-8")
    with pytest.raises(SrlError, match="another corpus"):
        crossval(["svm"], tmp_path / "out", folds=[0])


def test_a_changed_encoder_is_noticed(tmp_path):
    stored, encoder = Path(__file__).parents[1] / "fixtures" / "format-1", tmp_path / "encoder"
    shutil.copytree(stored / "text-syllables", encoder)
    options = {
        "folds": [0],
        "baselines": [],
        "overrides": {"encoders": [{"name": str(encoder)}], "training.epochs": 1, "restored": False},
    }
    crossval(["bilstm"], tmp_path / "out", **options)
    crossval(["bilstm"], tmp_path / "out", report=pytest.fail, **options)
    shutil.copytree(stored / "text-pretrained", encoder, dirs_exist_ok=True)
    with pytest.raises(SrlError, match="another encoder"):
        crossval(["bilstm"], tmp_path / "out", **options)


def test_no_text_is_in_both_parts_of_a_fold():
    corpus = generated_corpus(20, 1)
    corpus += [replace(sentence, text=sentence.text.upper()) for sentence in corpus]
    split = CorpusFolds(corpus, 3)
    assert sorted(len(split.test(fold)) for fold in range(3)) == [12, 14, 14]
    for fold in range(3):
        test, training = ({s.text.lower() for s in part} for part in (split.test(fold), split.training(fold)["data"]))
        assert not test & training and len(test | training) == 20


def test_a_users_corpus_from_the_command_line(tmp_path, capsys):
    def command(*more):
        with pytest.raises(SystemExit) as stop:
            run(["crossval", "svm-2017", "--data", str(own), "--output", str(tmp_path / "out"), *more])
        return stop.value.code, *capsys.readouterr()

    own = tmp_path / "own.jsonl"
    own.write_text("".join(map(dumps, generated_corpus(12, 1))), encoding="utf-8")
    results = json.loads(command("--k", "2", "--seed", "1", "--seed", "2", "--format", "json")[1])["svm-2017"]
    assert (len(results["f1_by_fold"]), list(results["f1_by_seed"]), list(results["against"])) == (
        2,
        ["1", "2"],
        ["svm"],
    )
    assert "another number of folds" in command("--k", "3")[2]
    assert "--k must be" in command("--k", "13")[2]
    own.write_text("".join(map(dumps, generated_corpus(12, 2))), encoding="utf-8")
    assert "another corpus" in command("--k", "2")[2]


def test_errors_are_sampled_from_the_folds(tmp_path):
    crossval(["svm"], tmp_path / "out")
    assert score_unseen(tmp_path / "out/svm").startswith("svm: F1 100.00")
    path = tmp_path / "out/svm/fold-0.jsonl"
    path.write_text(path.read_text("utf-8").replace("Arg0", "Arg4", 1), encoding="utf-8")
    assert re.fullmatch(r"1 errors\n1\. .*\n +gold: Arg0 .*\n +system: Arg4 .*", sample_errors(path.parent, 5, 1))
