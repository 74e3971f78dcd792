import json
from pathlib import Path

import pytest

from srl_neural.cli.main import run
from srl_neural.core.errors import ConfigError, SrlError
from srl_neural.corpora.huggingface import from_dataset, to_dataset
from srl_neural.corpora.labelled import load_gold
from srl_neural.formats.jsonl import dumps
from srl_neural.training.config import load_config
from srl_neural.training.evaluate import evaluate, predict
from srl_neural.training.recipes.linear import LinearRecipe
from srl_neural.training.run import train

COLUMNS = Path(__file__).parents[1] / "fixtures" / "columns.txt"
GOLD = load_gold(COLUMNS)


class Killed(LinearRecipe):
    """Dies halfway unless an earlier run left its progress."""

    def fit(self, sentences, run):
        if not (run.workspace / "half").exists():
            (run.workspace / "half").touch()
            raise KeyboardInterrupt
        return super().fit(sentences, run)


def command(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        run(list(map(str, arguments)))
    return stop.value.code, *capsys.readouterr()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('kind = "linear"\nclasifier = "svm"', "unknown key 'clasifier'"),
        ('kind = "linear"\nc = -1', "c: .*greater than 0"),
        ('kind = "linear"\nfeatures = ["colour"]', "features: 'colour' is not one of"),
        ('kind = "tree"', "the key 'kind' must be"),
        ("kind = linear", "not valid TOML.*line 1"),
    ],
)
def test_a_bad_config_names_its_file_and_key(text, message, tmp_path):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(ConfigError, match=rf"mine\.toml: {message}"):
        load_config(tmp_path / "mine.toml")


def test_shipped_configs_are_found_from_any_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert load_config("svm") == load_config("configs/svm.toml") != load_config("svm", seed=2)
    with pytest.raises(ConfigError, match="no such config"):
        load_config("mine/svm.toml")


def test_a_model_is_overwritten_only_when_asked(tmp_path):
    (tmp_path / "notes.txt").touch()
    train("svm", tmp_path, data=GOLD)
    with pytest.raises(SrlError, match="--overwrite"):
        train("svm", tmp_path, data=GOLD[:2])
    before = (tmp_path / "model.json").read_bytes()
    train("svm", tmp_path, data=GOLD[:2], overwrite=True)
    assert (tmp_path / "model.json").read_bytes() != before
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "README.md",
        "model.json",
        "notes.txt",
        "training.json",
        "weights.safetensors",
    ]


def test_only_the_same_run_resumes(tmp_path):
    recipe = Killed(kind="linear")
    with pytest.raises(KeyboardInterrupt):
        train(recipe, tmp_path, data=GOLD)
    with pytest.raises(SrlError, match="another config"):
        train(recipe, tmp_path, data=GOLD, seed=2)
    with pytest.raises(SrlError, match="another corpus"):
        train(recipe, tmp_path, data=GOLD[1:])
    train(recipe, tmp_path, data=GOLD)
    assert (tmp_path / "model.json").exists() and not (tmp_path / "unfinished").exists()


def test_a_run_that_cannot_start_and_a_second_rank_leave_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("SRL_NEURAL_DATA", str(tmp_path / "none"))
    with pytest.raises(SrlError, match="data fetch"):
        train("svm", tmp_path / "model")
    monkeypatch.setenv("RANK", "1")
    train("svm", tmp_path / "model", data=GOLD)
    assert not list(tmp_path.iterdir())


def test_a_dataset_round_trips_and_trains(tmp_path):
    dataset = to_dataset(GOLD)
    assert [(s.words, s.frames) for s in from_dataset(dataset)] == [(s.words, s.frames) for s in GOLD]
    assert evaluate(dataset, train("svm", tmp_path, data=dataset)).arguments.f1 == 100


def test_a_model_never_sees_roles_or_hidden_layers():
    class Echo:
        def label_sentences(self, sentences):
            return list(sentences)

    assert all(s.tree and s.frames and not s.frames[0].arguments for s in predict(GOLD, Echo()))
    assert not any(
        s.tree or s.words or s.frames or s.predicates_given for s in predict(GOLD, Echo(), ["words", "predicates"])
    )


def test_train_and_evaluate_from_the_command_line(tmp_path, capsys):
    own = tmp_path / "own.jsonl"
    own.write_text("".join(map(dumps, GOLD)).replace("Arg0", "Agent"), encoding="utf-8")
    assert command(capsys, "train", "svm", "--data", own, own, "--output", tmp_path / "model")[0] == 0
    _, out, _ = command(capsys, "evaluate", own, "--model", tmp_path / "model", "--format", "json")
    assert json.loads(out)["roles"]["Agent"]["f1"] == 100
    _, out, _ = command(capsys, "evaluate", COLUMNS, "--predictions", own, "--intact", "--format", "json")
    assert (json.loads(out)["sentences"], json.loads(out)["arguments"]["right"]) == (4, 6)
    code, _, error = command(capsys, "evaluate", own, "--input", "lines")
    assert code == 1 and error.count("\n") == 1
