import subprocess
import sys

import pytest

import srl_neural
from srl_neural.cli.main import run

COMMANDS = ["label", "train", "evaluate", "crossval", "clusters", "data", "audit"]


def test_help_lists_every_command_and_imports_nothing_heavy():
    code = "from srl_neural.cli.main import main; main()"
    result = subprocess.run([sys.executable, "-X", "importtime", "-c", code, "--help"], capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in result.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"torch", "numpy", "pydantic", "sklearn", "transformers", "datasets", "jinja2", "rich"}
    assert all(f"\n  {command} " in result.stdout for command in COMMANDS)


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        run([command, "--help"])
    assert f"srl-neural {command}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (ModuleNotFoundError(name="sklearn.svm"), "the 'train' extra"),
        (OSError(28, "No space left on device", "a\x1b\nb"), "a\\x1b b: No space left on device"),
    ],
)
def test_a_fault_of_the_machine_is_one_line(error, message, monkeypatch, capsys):
    def load(*_, **__):
        raise error

    monkeypatch.setattr(srl_neural, "load", load)
    with pytest.raises(SystemExit, match="1"):
        run(["label", "--text", "Mưa."])
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
