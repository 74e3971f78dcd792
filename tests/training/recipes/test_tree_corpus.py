"""The models of trees on corpora that lack trees, on other languages, and on huge trees."""

from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest

import srl_neural
from srl_neural import Argument, Frame, Sentence, SrlError
from srl_neural.experiments.generated import generated_corpus
from srl_neural.formats.trees import parse
from srl_neural.models.linear.model import Featuriser
from srl_neural.models.loading import load_model
from srl_neural.syntax.chunks import Chunker
from srl_neural.syntax.clusters import NO_CLUSTERS
from srl_neural.training.language import detect_language

TAGGER = {"kind": "chunks", "training": {"epochs": 8, "batch_size": 32, "learning_rate": 1e-2}}


def english(who, verb, price):
    sentence = Sentence.from_tree(
        parse(f"(S (NP (PRP {who})) (VP (VBD did) (RB n't) (VP (VB {verb}) (NP ($ $) (CD {price})))) (. .))")
    )
    arguments = [("ARG0", 0, 1), ("ARGM-NEG", 2, 3), ("ARG1", 4, 6)]
    frame = Frame(sentence.span(3, 4), tuple(Argument(role, *sentence.span(a, b)) for role, a, b in arguments))
    return replace(sentence, frames=(frame,), predicates_given=True)


ENGLISH = [english(*words) for words in product(["She", "They"], ["spend", "lose", "want"], ["5", "20"])]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Chị tôi đặt mua iPhone ở cửa hàng gần nhà, nhưng chưa nhận được.", "vi"),
        ("chi toi dat mua dien thoai o cua hang gan nha", "vi"),
        ("He can go to the station on a bus if they will let him.", "und"),
        ("La niña compró una casa que no tiene ventanas.", "und"),
        ("അമ്മ വന്നു.", "und"),
    ],
)
def test_the_language_is_detected(text, language):
    assert detect_language([Sentence(text)]) == language


@pytest.mark.parametrize("config", ["svm", TAGGER])
def test_another_language_gets_nothing_vietnamese(config, tmp_path):
    labeller = srl_neural.train(config, tmp_path / "model", data=ENGLISH, device="cpu", progress=False)
    assert srl_neural.evaluate(ENGLISH, labeller).arguments.f1 == 100
    assert labeller.model.language == "und"
    assert "người" not in (tmp_path / "model/model.json").read_text("utf-8")
    with pytest.raises(SrlError, match="give the predicates"):
        srl_neural.evaluate(ENGLISH, labeller, hide=["predicates"])
    with pytest.raises(SrlError, match="parser is for Vietnamese"):
        srl_neural.train(config, tmp_path / "bare", data=[replace(s, tree=None) for s in ENGLISH])


def test_the_svm_gets_missing_trees(tmp_path):
    bare = [replace(sentence, words=(), tree=None) for sentence in generated_corpus(40, 1, 1)]
    labeller = srl_neural.train("svm-tuned", tmp_path, data=bare[:30], dev=bare[30:], device="cpu")
    assert srl_neural.evaluate(bare[30:], labeller).arguments.f1 > 70


def sisters(count):
    return Sentence.from_tree(parse(f"(S (NP-SUB (Np-H Lan)) {'(VP (V-H mua) (NP-DOB (N-H xe)))' * count})"))


def test_a_predicate_among_a_thousand_sisters_sees_only_the_nearest():
    sentence = sisters(1000)
    chunker = Chunker(sentence.tree, NO_CLUSTERS, "constituents")
    assert len(chunker.chunks(1001, 1002, 80).ranges) == 161
    assert len(chunker._within) <= 160  # the others were never looked at
    assert len(Featuriser(NO_CLUSTERS, ()).candidates(sentence, sentence.span(1001, 1002))) == 160


@pytest.mark.parametrize("name", ["linear", "chunks"])
def test_every_predicate_of_a_wide_tree_is_labelled(name):
    [labelled] = load_model(Path(__file__).parents[2] / "fixtures/format-1" / name, "cpu").label([sisters(100)])
    assert len(labelled.frames) == 100 and all(frame.arguments for frame in labelled.frames)
