from dataclasses import replace
from pathlib import Path

import pytest

import srl_neural
from srl_neural.corpora.huggingface import from_dataset, to_dataset


@pytest.mark.parametrize("names", [["a", None], [7, 8]])
def test_a_dataset_keeps_ids_lemmas_and_other_keys(names):
    gold = srl_neural.read(Path(__file__).parents[2] / "examples/english.gold_conll")
    sentences = [replace(s, id=name, extra={"stars": 5}) for s, name in zip(gold, names, strict=True)]
    dataset = to_dataset(sentences)
    assert list(dataset["id"]) == names
    assert [(s, s.targets(), s.extra["stars"]) for s in from_dataset(dataset)] == [
        (s, s.targets(), 5) for s in sentences
    ]
