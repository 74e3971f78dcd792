"""The labeller inside other engines gives what it gives alone."""

import csv
import json
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

import srl_neural
from srl_neural.cli.main import run

TEXTS = ["Nam giúp Huy học bài. Trời mưa.", "", "Mẹ mua cam ở chợ.", "Lan đã gửi một lá thư."]

# In a process of its own: this is how users run it, and forking pytest's would copy the threads of other tests.
MAP = """
import json, sys
import datasets, srl_neural
from srl_neural.formats.jsonl import to_record

labeller = srl_neural.load(device="cpu")
labeller.label("Trời mưa.")  # so that the workers start from a process that has used its thread pool

def add_frames(batch):
    return {"sentences": [json.dumps([to_record(s) for s in sentences]) for sentences in labeller.pipe(batch["text"])]}

rows = datasets.Dataset.from_dict({"text": json.loads(sys.argv[1])}).map(add_frames, batched=True, num_proc=2)
print(json.dumps(list(rows["sentences"])))
"""


def roles(cell):
    return [[(a["role"], a["text"]) for f in record["frames"] for a in f["arguments"]] for record in json.loads(cell)]


@pytest.fixture(scope="module")
def expected():
    labelled = srl_neural.load(device="cpu").pipe(TEXTS)
    found = [[[a[:2] for f in s.frames for a in f.arguments] for s in sentences] for sentences in labelled]
    assert found[0][0]
    return found


@pytest.mark.skipif(not find_spec("datasets"), reason="needs the datasets extra")
def test_datasets_map_in_two_processes(expected):
    environment = os.environ | {"OMP_NUM_THREADS": "2", "HF_HUB_OFFLINE": "1"}
    command = [sys.executable, "-c", MAP, json.dumps(TEXTS)]
    result = subprocess.run(command, stdout=subprocess.PIPE, env=environment, timeout=120, check=True)
    assert [roles(cell) for cell in json.loads(result.stdout)] == expected


@pytest.mark.skipif(not find_spec("ray"), reason="needs the ray extra")
def test_the_ray_script(expected, tmp_path):
    source = tmp_path / "texts.jsonl"
    source.write_text("".join(json.dumps({"id": number, "text": text}) + "\n" for number, text in enumerate(TEXTS)))
    script = Path(__file__).parents[1] / "scripts/label_ray.py"
    subprocess.run([sys.executable, script, source, tmp_path / "out", "--device", "cpu"], timeout=300, check=True)
    rows = [json.loads(line) for path in (tmp_path / "out").iterdir() for line in path.read_bytes().splitlines()]
    assert [roles(row["sentences"]) for row in sorted(rows, key=lambda row: row["id"])] == expected


@pytest.mark.skipif(not find_spec("ray"), reason="needs the ray extra")
def test_ray_gives_the_events_of_the_label_command(tmp_path):
    source = tmp_path / "texts.csv"
    source.write_text(
        "id,text\n" + "".join(f"00{n},{TEXTS[n % 4] if n % 500 < 4 else ''}\n" for n in range(2100)), "utf-8"
    )
    script = Path(__file__).parents[1] / "scripts/label_ray.py"
    subprocess.run([sys.executable, script, source, tmp_path / "out", "--format", "events"], timeout=300, check=True)
    with pytest.raises(SystemExit):
        run(["label", str(source), "--column", "text", "--output", str(tmp_path / "events.csv")])

    def rows(*paths):  # without the scores, whose last digit may depend on the batch
        return [row | {"score": ""} for p in paths for row in csv.DictReader(p.read_text("utf-8-sig").splitlines())]

    parts = sorted((tmp_path / "out").iterdir())
    assert len(parts) == 2
    assert rows(*parts) == rows(tmp_path / "events.csv")
