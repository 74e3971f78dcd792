"""Fine-tuning, and corpora in other languages."""

import json
from dataclasses import replace
from itertools import product

import pytest

import srl_neural
from srl_neural import Argument, Frame, Sentence, SrlError
from srl_neural.corpora import open_text
from srl_neural.models.encoders.syllables import SyllableEncoder, SyllableSettings
from srl_neural.training.warm_start import EncoderSettings

SMALL = {"size": 32, "layers": 1, "dropout": 0.0}


def f1(gold, labeller):
    return srl_neural.evaluate(gold, labeller, hide=("words", "predicates"), ignore_punctuation=True).arguments.f1


def test_ten_sentences_in_the_models_own_roles_do_no_harm(tmp_path):
    written, start = open_text.model_written(), srl_neural.load(device="cpu")
    config = {"kind": "text", "encoder": {"name": "default"}, "training": {"epochs": 2, "threads": 1}}
    tuned = srl_neural.train(config, tmp_path, data=written[:10], device="cpu", progress=False)
    check = open_text.load("check")
    assert f1(check, tuned) >= f1(check, start) - 0.3  # stored weights are rounded
    assert tuned.model.network.roles == start.model.network.roles
    assert "held-out F1 before fine-tuning" in json.dumps(json.loads((tmp_path / "training.json").read_bytes()))


def english(who, negation, verb, what):
    words = [who, *(["did", "n't"] if negation else []), verb, "the", what, "."]
    tags = ["NNP", *(["VBD", "RB"] if negation else []), "VB", "DT", "NN", "."]
    sentence, at = Sentence.from_words(words, tags), words.index(verb)
    spans = [("ARG0", 0, 1), *[("ARGM-NEG", 2, 3)] * negation, ("ARG1", at + 1, at + 3)]
    frame = Frame(sentence.span(at, at + 1), tuple(Argument(role, *sentence.span(a, b)) for role, a, b in spans))
    return replace(sentence, frames=(frame,), predicates_given=True)


ENGLISH = [
    english(*parts)
    for parts in product(["Alice", "Robert"], [False, True], ["break", "clean", "close"], ["window", "bottle", "door"])
]


def test_another_language_keeps_its_own_tags_and_words(tmp_path, monkeypatch):
    vocabulary = sorted({word.text.lower().replace("'", '"') for sentence in ENGLISH for word in sentence.words})
    monkeypatch.setattr(EncoderSettings, "build", lambda *_: SyllableEncoder(vocabulary, 1, SyllableSettings(**SMALL)))
    config = {
        "kind": "text",
        "heads": {"word_size": 32, "unit_size": 32, "tagger": SMALL},
        "training": {"epochs": 25, "batch_size": 48, "learning_rate": 1e-2, "threads": 1, "precision": "float32"},
    }
    labeller = srl_neural.train(config, tmp_path, data=ENGLISH, device="cpu", progress=False)
    sentence = labeller.label_sentence("Alice didn't clean the door.")
    tagged = "Alice/NNP did/VBD n't/RB clean/VB the/DT door/NN ./."
    assert " ".join(f"{word.text}/{word.pos}" for word in sentence.words) == tagged
    assert [a[:2] for a in sentence.frames[0].arguments] == [
        ("ARG0", "Alice"),
        ("ARGM-NEG", "n't"),
        ("ARG1", "the door"),
    ]
    with pytest.raises(SrlError, match="had no trees"):
        labeller.label_sentence("Alice didn't clean the door.", trees=True)


def test_the_vietnamese_model_is_no_start_for_english(tmp_path):
    with pytest.raises(SrlError, match="not Vietnamese"):
        srl_neural.train("finetune", tmp_path / "model", data=ENGLISH, progress=False)
