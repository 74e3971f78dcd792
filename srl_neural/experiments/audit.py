"""The recall, precision and speed of `audit variation` on the VietTreebank. Each measure yields lines to print."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from statistics import mean

import numpy as np

from srl_neural.audit.arrays import Codes
from srl_neural.audit.corpus import Corpus, read_corpus
from srl_neural.audit.ngrams import find_variation
from srl_neural.audit.variation import rank, report
from srl_neural.corpora import treebank
from srl_neural.corpora.folder import corpus_path
from srl_neural.experiments.planted_errors import plant_ambiguous, revised_words

ERRORS, TOP = 500, 2000
TEST_SEEDS = range(201, 211)
"""For the published figures only: choose settings on other seeds."""


def _tagged_treebank(copies: int = 1) -> Corpus:
    return read_corpus([corpus_path("treebank/vtb-tagged.txt")] * copies)


def planted(plant: Callable[[Corpus, int, int], tuple[Corpus, Codes]], seeds: Sequence[int]) -> Iterator[str]:
    """The share of planted errors among the first findings."""
    corpus = _tagged_treebank()
    trials = [plant(corpus, ERRORS, seed) for seed in seeds]
    for name, tagger in (("ranked list", True), ("n-grams alone", False)):
        recalls = [100 * np.isin(errors, rank(noisy, tagger=tagger).tokens[:TOP]).mean() for noisy, errors in trials]
        each = " ".join(f"{recall:.1f}" for recall in recalls)
        yield f"{plant.__name__}, {name}: {mean(recalls):.1f}% of {ERRORS} in the first {TOP} (by seed: {each})"


def revised() -> Iterator[str]:
    """The share of the first findings whose tag the treebank's 2023 release changed."""
    corpus = _tagged_treebank()
    changed, tokens = revised_words(corpus, treebank.sentences().values()), rank(corpus).tokens.tolist()
    groups = {f"first {top}": tokens[:top] for top in (100, 500, TOP)} | {"all words": list(changed)}
    for name, group in groups.items():
        shared = [changed[token] for token in group if token in changed]
        yield f"{name}: the 2023 release changed {sum(shared):,} of the {len(shared):,} it has ({mean(shared):.1%})"


def speed() -> Iterator[str]:
    once, repeated = _tagged_treebank(), _tagged_treebank(10)
    # With a vocabulary for each copy, no sentence of one copy recurs in another.
    shift = np.arange(len(repeated)) // len(once) * len(once.spellings)
    corpora = {
        "once": once,
        "ten copies": repeated,
        "ten copies, with errors of their own": plant_ambiguous(repeated, 10 * ERRORS, 0)[0],
        "ten copies, with words of their own": replace(
            repeated, words=repeated.words + shift, spellings=once.spellings * 10
        ),
    }
    for name, corpus in corpora.items():
        start = time.process_time()
        longest = len(find_variation(corpus).levels)
        yield f"n-gram search, {name}: {len(corpus):,} words, n up to {longest}, {time.process_time() - start:.2f} s"
    start = time.process_time()
    report(_tagged_treebank(), top=TOP)
    yield f"reading, and the first {TOP} findings: {time.process_time() - start:.1f} s"
