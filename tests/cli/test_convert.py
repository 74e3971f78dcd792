import io
import json
from pathlib import Path

import pytest

import srl_neural
from srl_neural.cli.main import run
from srl_neural.formats.kinds import OutputKind

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def command(capsys, monkeypatch):
    monkeypatch.setattr(srl_neural, "load", None)

    def call(*arguments):
        with pytest.raises(SystemExit) as ending:
            run(list(map(str, arguments)))
        out, err = capsys.readouterr()
        assert (ending.value.code, err) == (0, "")
        return out

    return call


@pytest.mark.parametrize("form", OutputKind)
def test_every_format_shows_the_gold_frames(command, form):
    assert "give" in command("convert", EXAMPLES / "english.gold_conll", "--format", form)


def test_iob_has_a_block_for_each_frame(command):
    blocks = command("convert", EXAMPLES / "english.gold_conll", "--format", "iob").split("\n\n")
    assert blocks[2] == "They\tO\tB-Arg0\ndouble\tB-V\tO\n-\tO\tO\nchecked\tB-C-V\tO\nit\tO\tB-Arg1"


@pytest.mark.parametrize("ending", ["conll2005", "conllup"])
@pytest.mark.parametrize("roles", [("A0", "ARG1"), ("Người làm", "Đối tượng (chính)")])
def test_unsegmented_gold_scores_100_after_conversion(command, tmp_path, ending, roles):
    arguments = [{"role": roles[0], "start": 0, "end": 7}, {"role": roles[1], "start": 13, "end": 16}]
    record = {"text": "Lan_Anh giúp Huy.", "frames": [{"predicate": {"start": 8, "end": 12}, "arguments": arguments}]}
    gold, converted = tmp_path / "gold.jsonl", tmp_path / f"gold.{ending}"
    gold.write_text(json.dumps(record))
    command("convert", gold, "--output", converted)
    assert (
        json.loads(command("evaluate", gold, "--predictions", converted, "--format", "json"))["arguments"]["f1"] == 100
    )
    assert "micro avg 1.0000 1.0000 1.0000 2" in " ".join(
        command("evaluate", gold, "--predictions", converted, "--format", "seqeval").split()
    )


def test_unlabelled_input_leaves_its_predicates_to_be_found(tmp_path):
    srl_neural.write(srl_neural.read(EXAMPLES / "trees.txt"), str(tmp_path / "trees.jsonl"))
    assert list(srl_neural.read(tmp_path / "trees.jsonl")) == list(srl_neural.read(EXAMPLES / "trees.txt"))


def test_write_takes_a_stream_and_explains_mistakes(tmp_path):
    srl_neural.write(srl_neural.Sentence("Mưa."), stream := io.StringIO())
    assert stream.getvalue() == '{"text": "Mưa."}\n'
    for sentences, name, message in [
        ([], "out.docx", "cannot tell a format"),
        (["Mưa."], "a.jsonl", "takes sentences"),
    ]:
        with pytest.raises(srl_neural.SrlError, match=message):
            srl_neural.write(sentences, tmp_path / name)
    assert not list(tmp_path.iterdir())
