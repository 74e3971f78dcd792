from pathlib import Path

import huggingface_hub
import pytest

from srl_neural.core.errors import CheckpointError
from srl_neural.models.loading import model_folder

STORED = Path(__file__).parents[1] / "fixtures" / "format-1" / "linear"


@pytest.fixture(autouse=True)
def asked(tmp_path, monkeypatch):
    """The names that reach a mock of the Hub."""
    names = []

    def download(name, **_):
        names.append(name)
        if name == "someone/missing":
            raise OSError("404\nmore")
        return str(tmp_path if name == "someone/bert" else STORED)

    monkeypatch.setattr(huggingface_hub, "snapshot_download", download)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "experiments").mkdir()
    return names


def test_a_hub_name_becomes_a_folder(asked):
    assert model_folder("someone/srl-v1.0") == model_folder("hf://experiments/srl") == STORED
    assert asked == ["someone/srl-v1.0", "experiments/srl"]


@pytest.mark.parametrize(
    "name",
    [
        "typo",
        "experiments/typo",
        "experimnets/a",
        "runs/a",
        "rnus/a",
        "./a/b",
        "/a/b",
        "~/a",
        "a/b/c",
        "a/b/",
        Path("a/b"),
    ],
)
def test_a_mistyped_path_never_reaches_the_hub(name, asked):
    assert (model_folder(name), asked) == (Path(name), [])


@pytest.mark.parametrize(("name", "cause"), [("someone/missing", "404$"), ("someone/bert", "not made by")])
def test_what_the_hub_cannot_give_is_one_line(name, cause):
    with pytest.raises(CheckpointError, match=cause):
        model_folder(name)
