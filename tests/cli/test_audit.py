import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from srl_neural.cli.main import run

EXAMPLE = str(Path(__file__).parents[2] / "examples" / "tagged.txt")
CHECKS = ["variation", "segmentation", "purity", "convert"]


def audit(capsys, *arguments):
    with pytest.raises(SystemExit) as end:
        run(["audit", *map(str, arguments)])
    return (end.value.code, *capsys.readouterr())


def test_json_lines_of_variation_are_findings_alone(capsys):
    code, out, _ = audit(capsys, "variation", EXAMPLE, "--format", "jsonl", "--top", 2)
    first, second = map(json.loads, out.splitlines())
    assert code == 0 and first["score"] > second["score"]
    assert [first[key] for key in ("file", "line", "sentence", "word", "tag", "suggested")] == [
        EXAMPLE,
        3,
        3,
        4,
        "R",
        "E",
    ]


def test_counts_by_n(capsys):
    _, out, _ = audit(capsys, "variation", EXAMPLE, "--format", "jsonl", "--counts")
    assert [json.loads(line)["nuclei"] for line in out.splitlines()] == [2, 2, 3, 3, 3, 3, 2, 1]


def test_a_shortened_table_says_so(capsys):
    assert "the first 1 of 21" in audit(capsys, "purity", EXAMPLE, "--top", 1)[1]


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize("form", ["table", "html"])
def test_words_stay_text_and_findings_have_a_place(capsys, tmp_path, check, form):
    word = "<b>[red]{x}\x1b"
    path = tmp_path / "corpus.txt"
    path.write_text(f"a/N {word}/N b/V c_d/N\na/N {word}/Nc b/V c_d/N\n{word}/N b/V c/N d/N\n", encoding="utf-8")
    code, out, _ = audit(capsys, check, path, "--format", form)
    assert code == 0 and f"{path}:" in out and "[red]{x}\\x1b" in out
    assert "\x1b" not in out and ("<b>" in out) == (form == "table")


def test_segmentation_reads_untagged_words(capsys, tmp_path):
    (path := tmp_path / "words.txt").write_text("xe_đạp mới\n\nxe đạp mới\nxe_đạp mới\n", encoding="utf-8")
    (record,) = map(
        json.loads, audit(capsys, "segmentation", path, "--input", "words", "--format", "jsonl")[1].splitlines()
    )
    assert (record["line"], record["suggested"]) == (3, "xe_đạp")


def test_unmapped_tags_are_named_beside_json_lines(capsys, tmp_path):
    (mapping := tmp_path / "nouns.tsv").write_text("Nc\tN\n")
    code, out, err = audit(capsys, "convert", EXAMPLE, "--mapping", mapping, "--format", "jsonl")
    assert (code, json.loads(out.splitlines()[0])["lost_tokens"]) == (0, 2)
    assert "lacks these tags" in err


def test_bad_input_is_one_line_and_keeps_the_old_report(capsys, tmp_path):
    (path := tmp_path / "corpus.txt").write_text("a/N b/V\nc/N d\n")
    (output := tmp_path / "report.html").write_text("old")
    code, _, err = audit(capsys, "variation", path, "--format", "html", "--output", output)
    assert (code, output.read_text(), err.count("\n")) == (1, "old", 1)
    assert f"{path}:2: " in err


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize("width", [60, 80, 300])
def test_a_table_fits_the_terminal_and_loses_no_word(capsys, monkeypatch, check, width):
    monkeypatch.chdir(Path(EXAMPLE).parent)
    monkeypatch.setenv("COLUMNS", "1000")
    wide = audit(capsys, check, "tagged.txt")[1]
    monkeypatch.setenv("COLUMNS", str(width))
    fitted = audit(capsys, check, "tagged.txt")[1]
    assert max(map(len, fitted.splitlines())) <= width
    without_headings = re.sub(".*\n─+\n", "", wide)
    assert set(without_headings.split()) <= set(fitted.split())


def test_only_the_tagger_needs_torch_and_no_tag_check_needs_an_extra():
    program = f"""
import sys
from srl_neural.cli.main import app

sys.modules["sklearn"] = sys.modules["scipy"] = None
for check in {[["variation", "--no-tagger"], *([check] for check in CHECKS[1:])]}:
    app(["audit", *check, {EXAMPLE!r}], standalone_mode=False)
assert "torch" not in sys.modules
app(["audit", "variation", {EXAMPLE!r}], standalone_mode=False)
"""
    assert subprocess.run([sys.executable, "-c", program], check=True, capture_output=True).stderr == b""
