"""The command around the labeller. Tests that start a process use the Malayalam rules, which need no torch."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from threading import Timer

import pytest

import srl_neural
from srl_neural.cli.main import run
from srl_neural.formats.kinds import OutputKind

EXAMPLES = Path(__file__).parents[2] / "examples"
SENTENCE = "അമ്മ കുട്ടിക്ക് പുസ്തകം കൊടുത്തു."
COMMAND = [sys.executable, "-c", "from srl_neural.cli.main import main; main()", "label", "--language", "ml"]


@pytest.fixture
def label(capsys):
    def call(*arguments):
        with pytest.raises(SystemExit) as ending:
            run(["label", *map(str, arguments)])
        return ending.value.code, *capsys.readouterr()

    return call


@pytest.fixture
def started():
    """The command with a pipe that stays open, once it has answered a first line."""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    # A test run in the background inherits an ignored SIGINT, which its children would keep.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen([*COMMAND, "--format", "jsonl"], encoding="utf-8", **pipes) as process:
        signal.signal(signal.SIGINT, before)
        (watchdog := Timer(60, process.kill)).start()
        try:
            print(SENTENCE, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["text"] == SENTENCE
            yield process
        finally:
            watchdog.cancel()
            process.kill()


@pytest.mark.parametrize("form", OutputKind)
@pytest.mark.parametrize(("language", "text", "verb"), [("vi", "Nam giúp Huy.", "giúp"), ("ml", SENTENCE, "കൊടുത്തു")])
def test_every_format_shows_frames_in_both_languages(label, form, language, text, verb):
    code, out, err = label("--text", text, "--language", language, "--format", form)
    assert (code, err) == (0, "")
    assert verb in out
    assert any(role in out for role in ("Arg0", "A0", "Agent"))


@pytest.mark.parametrize(
    ("kind", "name"),
    [("lines", "text.txt"), ("words", "words.txt"), ("trees", "trees.txt"), ("jsonl", "predicates.jsonl"),
     ("conll2005", "gold.conll2005"), ("conllu", "gold.conllu")],
)  # fmt: skip
def test_each_record_gives_one_record_from_a_file_or_a_string(label, kind, name):
    options = "--input", kind, "--format", "jsonl", "--words", "--trees"
    _, out, _ = label(EXAMPLES / name, *options)
    records = [json.loads(line) for line in out.splitlines()]
    assert [bool(record["words"] and record["tree"]) for record in records] == [True, True]
    assert label("--text", (EXAMPLES / name).read_text("utf-8"), *options) == (0, out, "")


def test_marked_predicates_and_names_are_kept(label):
    _, out, _ = label(EXAMPLES / "predicates.jsonl", "--input", "jsonl", "--format", "jsonl")
    record = json.loads(out.splitlines()[0])
    assert (record["id"], [frame["predicate"]["text"] for frame in record["frames"]]) == ("a1", ["học"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.txt"], "missing.txt: No such file"),
        ([EXAMPLES], "Is a directory"),
        ([EXAMPLES / "trees.txt"], "trees.txt:1: this looks like bracketed trees"),
        ([EXAMPLES / "text.txt", "--text", "a"], "not both"),
        (["--text", "a", "--encoding", "base64"], "unknown --encoding"),
        (["--text", "a\udcff"], "not UTF-8"),
        (["--text", "(S (N a)", "--input", "trees"], "--text:1: the tree that starts here lacks"),
        (["--text", "a", "--output", EXAMPLES], "is a folder"),
    ],
)
def test_a_mistake_gets_one_line_before_any_model_is_loaded(label, monkeypatch, arguments, message):
    monkeypatch.setattr(srl_neural, "load", None)
    code, out, err = label(*arguments)
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert message in err


def test_a_bad_record_keeps_earlier_ones_on_screen_and_harms_no_file(label, tmp_path):
    source, output = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
    source.write_text(json.dumps({"text": SENTENCE}) + "\n{oops\n")
    output.write_text("precious")
    options = source, "--input", "jsonl", "--language", "ml"
    code, out, err = label(*options)
    assert (code, out.splitlines()[0]) == (1, SENTENCE)
    assert "in.jsonl:2:" in err
    assert label(*options, "--output", output)[0] == 1
    assert output.read_text() == "precious"
    assert sorted(tmp_path.iterdir()) == [source, output]


def test_output_replaces_a_file_but_never_an_input(label, tmp_path):
    source, link, output = tmp_path / "in.txt", tmp_path / "link.txt", tmp_path / "kết quả.txt"
    source.write_text(SENTENCE, "utf-8")
    link.symlink_to(source)
    output.write_text("old")
    assert "would replace an input" in label(source, "--language", "ml", "--output", link)[2]
    assert label(source, "--language", "ml", "--output", output) == (0, "", "")
    assert output.read_text("utf-8") == label(source, "--language", "ml")[1]


def test_output_spares_the_words_that_a_conllup_is_joined_to(label, tmp_path):
    for name in ("gold.conllu", "gold.conllup"):
        (tmp_path / name).write_bytes((EXAMPLES / name).read_bytes())
    _, _, err = label(tmp_path / "gold.conllup", "--input", "conllu", "--output", tmp_path / "gold.conllu")
    assert "would replace an input" in err


def test_output_may_be_a_named_pipe(label, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), encoding="utf-8") as reader:
        assert label("--text", SENTENCE, "--language", "ml", "--output", pipe)[0] == 0
        assert reader.read().startswith(SENTENCE)
    assert pipe.is_fifo()


def test_output_is_utf8_in_any_locale_and_may_be_standard_output(tmp_path):
    (log := tmp_path / "log").write_text("before\n")
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}
    with log.open("a") as stream:
        command = [*COMMAND, "--output", "/dev/stdout"]
        subprocess.run(command, input=SENTENCE.encode(), stdout=stream, env=environment, check=True)
    assert log.read_text("utf-8").startswith(f"before\n{SENTENCE}\n")


def test_results_come_while_the_input_is_open_and_ctrl_c_is_quiet(started):
    started.send_signal(signal.SIGINT)
    assert (started.wait(), started.stderr.read()) == (130, "")


def test_a_closed_pipe_is_quiet(started):
    started.stdout.close()
    print(SENTENCE, file=started.stdin, flush=True)
    assert (started.wait(), started.stderr.read()) == (141, "")
