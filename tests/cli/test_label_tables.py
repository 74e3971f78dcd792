"""`label` on tables and to events."""

import csv
import io
import json
import subprocess
import sys
import time

import pytest

import srl_neural
from srl_neural.cli.main import run
from srl_neural.experiments.table_speed import COMMAND
from srl_neural.formats.events import COLUMNS
from srl_neural.formats.tables.reading import read_table
from srl_neural.render import progress

REVIEWS = '\ufeffid;score;nội dung\r\n007;5;"Lan mua cam. Nam đọc sách."\r\n008;1;\r\n'


@pytest.fixture(scope="module")
def labeller():
    return srl_neural.load(device="cpu")


@pytest.fixture
def label(capsys, monkeypatch, tmp_path, labeller):
    monkeypatch.setattr(srl_neural, "load", lambda *_, **__: labeller)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "reviews.csv").write_bytes(REVIEWS.encode())

    def call(*arguments):
        with pytest.raises(SystemExit) as ending:
            run(["label", *arguments])
        return ending.value.code, *capsys.readouterr()

    return call


def parsed(out):
    return list(csv.DictReader(io.StringIO(out)))


@pytest.mark.parametrize("ending", ["csv", "tsv", "xlsx", "parquet", "jsonl"])
def test_a_table_of_reviews_gives_a_table_of_events(label, tmp_path, ending):
    options = ["--format", "events"] if ending == "jsonl" else []
    assert label("reviews.csv", "--column", "Nội Dung", "--output", f"out.{ending}", *options) == (0, "", "")
    [table] = read_table(tmp_path / f"out.{ending}", "sentence")
    assert list(table.columns) == ["id", "input_score", *COLUMNS]
    rows = [row for _, row in table.rows()]
    assert [(r["id"], r["input_score"], int(r["row"]), r["predicate"] or "", r["who"] or "") for r in rows] == [
        ("007", "5", 0, "mua", "Lan"), ("007", "5", 0, "đọc", "Nam"), ("008", "1", 1, "", ""),
    ]  # fmt: skip


def test_json_lines_has_one_record_for_each_row(label, tmp_path):
    rows = [{"id": 7, "text": "Lan mua cam. Trời mưa.", "tags": [{"a": None}]}, {"text": None}, {"id": "x"}]
    (tmp_path / "in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    assert label("in.jsonl", "--column", "text", "--output", "out.jsonl")[0] == 0
    records = [json.loads(line) for line in (tmp_path / "out.jsonl").read_bytes().splitlines()]
    assert [[sentence["offset"] for sentence in record.pop("sentences")] for record in records] == [[0, 13], [], []]
    assert records == rows


def test_a_table_may_come_from_a_pipe(label, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(REVIEWS.encode())))
    assert label("--column", "nội dung") == label("reviews.csv", "--column", "nội dung")


def test_each_record_names_its_file(label, tmp_path):
    (tmp_path / "more.csv").write_text("shop,Nội dung\nA,Mẹ nấu cơm.\n", "utf-8")
    rows = parsed(label("reviews.csv", "more.csv", "--column", "nội dung")[1])
    assert [(row["file"], row["id"], row["shop"], row["row"]) for row in rows[2:]] == [
        ("reviews.csv", "008", "", "1"), ("more.csv", "", "A", "0"),
    ]  # fmt: skip
    for name in ("a.txt", "b.txt"):
        (tmp_path / name).write_text("Mẹ nấu cơm.", "utf-8")
    records = map(json.loads, label("a.txt", "b.txt", "--format", "jsonl")[1].splitlines())
    assert [record["file"] for record in records] == ["a.txt", "b.txt"]
    assert [row["file"] for row in parsed(label("a.txt", "b.txt", "--format", "events")[1])] == ["a.txt", "b.txt"]


def test_a_record_of_several_sentences_stays_one(label):
    options = "--text", json.dumps({"id": 1, "shop": "A", "text": "Lan mua cam. Đã nhận hàng."}), "--input", "jsonl"
    [record] = map(json.loads, label(*options, "--format", "jsonl")[1].splitlines())
    assert [argument["start"] >= 13 for argument in record["frames"][-1]["arguments"]] == [True, True]
    row = parsed(label(*options, "--format", "events")[1])[-1]
    assert [row[name] for name in ("id", "shop", "sentence", "start", "who")] == ["1", "A", "Đã nhận hàng.", "16", ""]


def test_min_score_drops_arguments_in_every_format(label, labeller):
    text = "Hôm qua Lan mua cam cho mẹ ở chợ."
    [frame] = labeller.label(text)[0].frames
    limit = sorted(argument.score for argument in frame.arguments)[1]
    options = "--text", text, "--min-score", str(limit), "--format"
    kept = json.loads(label(*options, "jsonl")[1])["frames"][0]["arguments"]
    assert kept == [argument.to_dict() for argument in frame.arguments if argument.score >= limit]
    assert float(parsed(label(*options, "events")[1])[0]["score"]) == limit


def test_the_ending_chooses_the_format_unless_one_is_given(label, tmp_path):
    label("--text", "Trời mưa.", "--output", "out.HTML")
    assert (tmp_path / "out.HTML").read_text("utf-8").startswith("<!DOCTYPE")
    label("--text", "Trời mưa.", "--output", "out.html", "--format", "table")
    assert (tmp_path / "out.html").read_text("utf-8").startswith("Trời mưa.")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["reviews.csv"], "--column"),
        (["reviews.csv", "--column", "text"], "'id', 'score', 'nội dung'"),
        (["missing.csv", "--column", "text"], "missing.csv: No such file"),
        (["--text", "a", "--column", "text"], "--text"),
        (["reviews.csv", "--column", "id", "--output", "reviews.csv"], "would replace an input"),
        (["reviews.csv", "--column", "id", "--output", "out.xlsx", "--format", "html"], "only --format events"),
    ],
)
def test_a_mistake_gets_one_line_before_any_model_is_loaded(label, monkeypatch, arguments, message):
    monkeypatch.setattr(srl_neural, "load", None)
    code, out, err = label(*arguments)
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert message in err


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx", "out.parquet"])
def test_a_job_that_stops_midway_names_the_line_and_keeps_the_earlier_output(label, tmp_path, name):
    (tmp_path / "in.jsonl").write_text('{"text": "a"}\n\n{"text": ["b"]}\n')
    (tmp_path / name).write_text("precious")
    code, _, err = label("in.jsonl", "--column", "text", "--output", name)
    assert (code, err) == (1, "srl-neural: in.jsonl:3: expected a string to label, not list\n")
    assert (tmp_path / name).read_text() == "precious"
    assert len(list(tmp_path.iterdir())) == 3


def test_progress_shows_only_on_a_terminal(label, monkeypatch):
    monkeypatch.setattr(progress, "_DELAY", 0)
    options = "reviews.csv", "--column", "nội dung", "--output", "out.csv"
    assert label(*options)[2] == ""
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "1 of 2 rows" in label(*options)[2]


def test_a_job_that_is_killed_midway_leaves_the_earlier_output_whole(tmp_path):
    (source := tmp_path / "in.csv").write_text("text\n" + "അവൾ വന്നു.\n" * 50_000, "utf-8")
    (output := tmp_path / "out.csv").write_text("precious")
    options = ["label", source, "--column", "text", "--language", "ml", "--output", output]
    with subprocess.Popen([*COMMAND, *options]) as process:
        while process.poll() is None and not any(path.stat().st_size for path in tmp_path.glob(".out*")):
            time.sleep(0.01)
        process.kill()
    assert (process.returncode, output.read_text()) == (-9, "precious")
