import json
from pathlib import Path

import pytest

import srl_neural
from srl_neural.cli.main import run
from srl_neural.core.errors import ConfigError, SrlError
from srl_neural.corpora.huggingface import from_dataset, to_dataset
from srl_neural.corpora.labelled import load_gold
from srl_neural.formats.jsonl import dumps
from srl_neural.training.config import load_config, parse_overrides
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


def test_set_replaces_one_value_and_keeps_the_rest():
    overrides = parse_overrides(["training.epochs=3", "network.tagger.size = 64", "network.units=words"])
    recipe, plain = load_config({"kind": "chunks"}, overrides=overrides), load_config({"kind": "chunks"})
    assert recipe.training == plain.training.model_copy(update={"epochs": 3})
    assert recipe.network.tagger == plain.network.tagger.model_copy(update={"size": 64})
    assert recipe.network.units == "words"
    assert load_config("best", overrides=parse_overrides(["encoders.0.name=a/b"])).encoders[0].name == "a/b"


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("epochs", "KEY=VALUE"),
        ("training.epoch=3", "unknown key 'training.epoch'"),
        ("seed.x=1", "cannot set"),
        ("training.epochs=x", "integer"),
    ],
)
def test_a_bad_set_is_refused(setting, message):
    with pytest.raises(ConfigError, match=message):
        load_config("bilstm", overrides=parse_overrides([setting]))


def test_the_folder_records_the_run_and_nothing_private(tmp_path, capsys):
    model = tmp_path / "model"
    model.mkdir()
    (model / "README.md").write_text("mine")
    options = ["--dev", COLUMNS, "--set", "training.epochs=2", "--seed", 7, "--output", model, "--device", "cpu"]
    assert command(capsys, "train", "bilstm", "--data", COLUMNS, *options)[0] == 0
    record = json.loads((model / "training.json").read_bytes())
    assert (record["seed"], record["config"]["training"]["epochs"], record["dev"]["files"]) == (7, 2, ["columns.txt"])
    scores = [epoch["f1"] for epoch in record["networks"]["chunks"]["epochs"]]
    assert len(scores) == 2 and scores[record["networks"]["chunks"]["kept_epoch"] - 1] == max(scores)
    card = (model / "MODEL_CARD.md").read_text("utf-8")
    assert "columns.txt" in card and str(COLUMNS.parent) not in card and GOLD[0].text not in card
    assert (model / "README.md").read_text() == "mine"


def test_a_failed_write_of_the_model_is_one_line(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SrlError, match=r"^.*file.*: Not a directory$"):
        train("svm", tmp_path / "file" / "model", data=GOLD)


def test_what_train_returns_for_malayalam_can_be_evaluated(tmp_path):
    gold = srl_neural.load(language="ml").label("അമ്മ കുട്ടിക്ക് പാൽ കൊടുത്തു. രാമൻ വീട്ടിൽ പോയി.")
    assert srl_neural.evaluate(gold, srl_neural.train("malayalam", tmp_path, data=gold)).arguments.f1 > 70
