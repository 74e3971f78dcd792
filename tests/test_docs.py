"""The examples of the README and of docs/ run, in a folder with a copy of examples/, and print what is shown.

A ```console block shows a command's output under it. A ```python block shows it in a ```text block right after.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from srl_neural.cli.main import run

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^( *)```(python|console)\n(.*?)^\1```(?:\n\n```text\n(.*?)^```)?", re.MULTILINE | re.DOTALL)
SCORE = re.compile(r"(?<![\d.])[01]\.\d+")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def assert_shown(shown, printed, example):
    """Scores may differ a little, since processors differ in their precision."""
    assert SCORE.sub("#", printed).split("\n") == SCORE.sub("#", shown).split("\n"), example
    scores = [[float(score) for score in SCORE.findall(text)] for text in (printed, shown)]
    assert scores[0] == pytest.approx(scores[1], abs=0.03), example


def run_command(command, capfd):
    """Run it in this process unless it needs a shell, as importing torch for each would take most of the time."""
    lexer = shlex.shlex(command, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    words = list(lexer)
    target = None
    if words[-2:-1] == [">"]:
        *words, _, target = words
    if words[0] == "srl-neural" and not any(word.strip("|<>&;") == "" or re.search(r"[*$]", word) for word in words):
        with pytest.raises(SystemExit) as ending:
            run(words[1:])
        out, err = capfd.readouterr()
        if target:
            Path(target).write_text(out, "utf-8")
        return ending.value.code, out, err
    return subprocess.run(["bash", "-o", "pipefail", "-c", command]).returncode, *capfd.readouterr()


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=lambda p: p.name
)
def test_the_examples_run(page, tmp_path, monkeypatch, capfd):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    names = {"__name__": "example"}
    for indent, language, code, result in BLOCK.findall(page.read_text("utf-8")):
        code = re.sub(f"(?m)^{indent}", "", code)
        if language == "python":
            exec(compile(code, page.name, "exec"), names)
            printed = capfd.readouterr().out
            if result:
                assert_shown(result.strip(), printed.strip(), code)
            continue
        for example in re.split(r"(?m)^\$ ", code.replace("\\\n", ""))[1:]:
            command, _, shown = example.partition("\n")
            status, out, err = run_command(command, capfd)
            if shown.startswith("srl-neural: "):
                assert (status, err.strip()) == (1, shown.strip()), command
            else:
                assert status == 0, f"{command}\n{err}"
                if shown.strip():
                    assert_shown(shown.strip(), (out or err).strip(), command)


def test_links_between_pages_lead_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text("utf-8"))]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
