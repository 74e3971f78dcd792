"""Tiny models in checkpoint format 1, trained by release 0.1.0 on generated sentences, with the frames that it gave.

They stand for what users have stored, so they are never to be made again with newer code.
"""

import json
from pathlib import Path

import pytest

import srl_neural
from srl_neural.models.word_clusters import load_clusters

STORED = Path(__file__).parents[1] / "fixtures" / "format-1"
CASES = [json.loads(line) for line in (STORED / "frames.jsonl").read_bytes().splitlines()]


@pytest.mark.parametrize("name", sorted({case["model"] for case in CASES}))
def test_a_released_model_gives_the_same_frames(name):
    if "pretrained" in name:
        pytest.importorskip("transformers")
    labeller = srl_neural.load(STORED / name, device="cpu", precision="float32")
    for case in (case for case in CASES if case["model"] == name):
        found = [
            [frame.predicate.text, [[a.role, a.text, pytest.approx(a.score, abs=2e-3)] for a in frame.arguments]]
            for frame in labeller.label_sentence(**case["input"]).frames
        ]
        assert found == case["frames"]


def test_released_clusters_open():
    clusters = load_clusters(STORED / "clusters")
    assert clusters.vectors.shape == (12, 50)
    assert [clusters.cluster(word) for word in ("bàn", "Bán", "hôm_qua")] == [0, 1, 4]
