import random

import numpy as np
import pytest
import torch

from srl_neural.audit.variation import error_types, rank, report
from srl_neural.experiments import planted_errors as planting
from srl_neural.formats import tagged


def places(corpus, **options):
    ranking = rank(corpus, tagger=False, **options)
    return [(record["sentence"], record["word"]) for record in map(ranking.record, ranking.tokens.tolist())]


def test_the_odd_one_out_comes_first_with_its_evidence(corpus_of):
    corpus = corpus_of(*(f"{first}/N a/N b/V về/{tag} c/N d/A" for first, tag in zip("xyz", "ERE", strict=True)))
    first = report(corpus).tables[0].records[0]
    assert [first[key] for key in ("line", "word", "text", "tag", "suggested")] == [2, 4, "về", "R", "E"]
    assert first["ngram"] == {
        "n": 5, "text": "a b về c d", "nucleus": 3, "fringe": False, "whole_sentence": False, "passes": True,
        "tags": {"E": 2, "R": 1}, "compare": "f:1",
    }  # fmt: skip


def test_the_context_must_be_long_enough(corpus_of):
    corpus = corpus_of("x/N a/N b/V c/N", "y/N a/N b/R c/N")
    assert places(corpus) == []
    assert places(corpus, context=3) == [(1, 3), (2, 3)]


def test_a_nucleus_at_the_fringe_counts_only_on_request(corpus_of):
    corpus = corpus_of("a/N b/N c/N d/N e/V x/N", "a/N b/N c/N d/N e/R y/N")
    assert places(corpus) == []
    assert places(corpus, fringe=True) == [(1, 5), (2, 5)]


def test_a_whole_sentence_passes_however_short(corpus_of):
    assert places(corpus_of("Mưa/V ./.", "Mưa/N ./.", "Mưa/V ./.")) == [(2, 1)]


@pytest.mark.parametrize("lines", [["a/N"], ["a/N b/V"], ["a/N b/V"] * 3, ["a/N b/V"] * 30, ["a/N b/N", "c/N d/N"]])
def test_a_consistent_corpus_has_no_findings(corpus_of, lines):
    assert report(corpus_of(*lines)).tables[0].records == []


@pytest.mark.parametrize(
    ("tag", "suggested", "other_uses", "types"),
    [
        ("Nc", "N", 3, ["ambiguity", "major category"]),
        ("N", "V", 0, ["no ambiguity", "no major category"]),
        ("PROPN", "NOUN", 0, ["no ambiguity", "major category"]),
        ("ADP", "ADJ", 1, ["ambiguity", "no major category"]),
        ("P", ".", 1, ["ambiguity", "no major category"]),
    ],
)
def test_error_types(tag, suggested, other_uses, types):
    assert error_types(tag, suggested, other_uses) == types


@pytest.mark.parametrize("plant", [planting.plant_ambiguous, planting.plant_anywhere])
@pytest.mark.parametrize("sentences", [400, 2000], ids=["linear", "network"])
def test_the_tagger_finds_errors_in_contexts_that_never_recur(corpus_of, plant, sentences):
    rng = random.Random(0)

    def sentence():
        """The w words are nouns after a determiner and verbs after an adverb."""
        one, two, three, four = (rng.randrange(20) for _ in range(4))
        parts = [f"l{one % 4}/L w{two}/N", f"r{three % 4}/R w{four}/V"]
        rng.shuffle(parts)
        return f" m{rng.randrange(10**6)}/M ".join(parts)

    clean = corpus_of(*(sentence() for _ in range(sentences)))
    corpus, planted = plant(clean, 20, 0)
    assert np.flatnonzero(corpus.tags != clean.tags).tolist() == sorted(planted)
    assert not len(rank(corpus, tagger=False).tokens)
    state = torch.get_rng_state()
    ranking = rank(corpus)
    assert torch.equal(state, torch.get_rng_state())
    assert np.isin(planted, ranking.tokens[:25]).sum() >= 16
    assert (ranking.suggested[planted] == clean.tags[planted]).sum() >= 16
    assert np.array_equal(rank(corpus).tokens, ranking.tokens)


def test_copies_of_an_error_do_not_hide_it(corpus_of):
    lines = [f"m{n}/M các/L w{n % 5}/N đã/R w{n % 7}/V" for n in range(200)]
    corpus = corpus_of(*lines, *["x/M các/L w1/V đã/R w2/V"] * 20)
    assert [corpus.place(token)["word"] for token in rank(corpus).tokens] == [3] * 20


def test_only_the_minority_of_a_repeated_sentence_is_reported(corpus_of):
    corpus = corpus_of(*["Lan/Np đi/V về/E nhà/N ./.", "Trời/N mưa/V to/A"] * 4, "Lan/Np đi/V về/R nhà/N ./.")
    assert [(r["line"], r["word"]) for r in report(corpus).tables[0].records] == [(9, 3)]


def test_words_are_matched_with_a_revision_that_segments_differently(corpus_of):
    old, new = corpus_of("Hà_Nội/Np rất/R đẹp/V ./."), tagged.read(["Hà/NNP Nội/NNP rất/ADV đẹp/ADJ ./PUNCT"], "new")
    assert planting.revised_words(old, new) == {1: False, 2: True}
