"""Which PyTorch the set-up script asks for, with stand-ins for Python and `uname` that install nothing."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PYTHON = """#!/bin/sh
case "$*" in
*metadata*) exit 1 ;;
*install*) echo "$*" >> calls ;;
esac
case "$*" in
*index-url*) ;;
*+cpu) exit $CPU_BUILD_MISSING ;;
esac
"""


@pytest.mark.parametrize(
    ("system", "missing", "expected"),
    [("Linux", 0, [(True, False)]), ("Linux", 1, [(True, False), (True, True)]), ("Darwin", 1, [(False, False)])],
)
def test_a_cpu_build_is_pinned_and_another_index_is_the_last_resort(system, missing, expected, tmp_path):
    for name, text in ((".venv/bin/python", PYTHON), ("bin/uname", f"#!/bin/sh\necho {system}\n")):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
        (tmp_path / name).chmod(0o755)
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    environment = {"PATH": f"{tmp_path / 'bin'}:{os.environ['PATH']}", "CPU_BUILD_MISSING": str(missing)}
    for _ in range(2):  # the second run has nothing to do
        subprocess.run(["sh", tmp_path / "scripts/setup.sh", "dev"], env=environment, check=True)
    *torch, project = (tmp_path / "calls").read_text().splitlines()
    assert [("+cpu" in call, "--index-url" in call) for call in torch] == expected
    assert all("torch==" in call for call in torch)
    assert project.endswith("--editable .[dev]")
