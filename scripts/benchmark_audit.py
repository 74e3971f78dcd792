"""Measure the corpus checks on the fetched corpora. Times are CPU seconds, so run it on one thread.

OMP_NUM_THREADS=1 python scripts/benchmark_audit.py planted revised speed cleaning
"""

import argparse
import time
from collections import defaultdict
from dataclasses import replace
from statistics import mean

import numpy as np

from srl_neural.audit.corpus import Corpus, read_corpus
from srl_neural.audit.ngrams import find_variation
from srl_neural.audit.variation import rank, report
from srl_neural.corpora import propbank
from srl_neural.corpora.folder import corpus_path
from srl_neural.evaluation.scores import Counts, total
from srl_neural.evaluation.significance import paired_bootstrap
from srl_neural.experiments import planted_errors as planting
from srl_neural.experiments.cleaning import BASELINE, try_cleaning

ERRORS, TOP = 500, 2000


def treebank(copies: int = 1) -> Corpus:
    return read_corpus([corpus_path("treebank/vtb-tagged.txt")] * copies)


def planted(seeds: list[int]) -> None:
    corpus = treebank()
    for plant, chosen in ((planting.plant_ambiguous, seeds), (planting.plant_anywhere, seeds[:3])):
        recalls = defaultdict(list)
        for seed in chosen:
            spoiled, tokens = plant(corpus, ERRORS, seed)
            for name, tagger in (("ranked list", True), ("n-grams alone", False)):
                recalls[name].append(100 * float(np.isin(tokens, rank(spoiled, tagger=tagger).tokens[:TOP]).mean()))
        for name, found in recalls.items():
            each = " ".join(f"{recall:.1f}" for recall in found)
            print(f"{plant.__name__}, {name}: {mean(found):.1f}% of {ERRORS} in the first {TOP} (by seed: {each})")


def revised() -> None:
    corpus = treebank()
    revision = read_corpus(sorted(corpus_path("treebank").glob("file_*.txt")), "trees")
    changes, tokens = planting.revised_words(corpus, revision), rank(corpus).tokens.tolist()
    groups = {f"first {top}": tokens[:top] for top in (100, 500, TOP)} | {"all words": list(range(len(corpus)))}
    for name, group in groups.items():
        changed, shared = planting.share_revised(group, changes)
        print(f"{name}: the 2023 release changed {changed:,} of the {shared:,} that it has ({changed / shared:.1%})")


def speed() -> None:
    once, repeated = treebank(), treebank(10)
    # With a vocabulary for each copy, no sentence of one copy recurs in another.
    shift = np.arange(len(repeated)) // len(once) * len(once.spellings)
    corpora = {
        "once": once,
        "ten copies": repeated,
        "ten copies, with errors of their own": planting.plant_ambiguous(repeated, 10 * ERRORS, 0)[0],
        "ten copies, with words of their own": replace(
            repeated, words=repeated.words + shift, spellings=once.spellings * 10
        ),
    }
    for name, corpus in corpora.items():
        start = time.process_time()
        longest = len(find_variation(corpus).levels)
        print(f"n-gram search, {name}: {len(corpus):,} words, n up to {longest}, {time.process_time() - start:.2f} s")
    start = time.process_time()
    report(treebank(), top=TOP)
    print(f"reading, and the first {TOP} findings: {time.process_time() - start:.1f} s")


def cleaning() -> None:
    results: dict[tuple[float, str], list[Counts]] = defaultdict(list)
    for fold in propbank.FOLDS:
        training = propbank.training_set(fold, restored=False)
        for key, counts in try_cleaning(training, propbank.test_set(fold), (1.0, 0.1)).items():
            results[key] += counts
    for (c, name), counts in results.items():
        gain, low, high, _ = paired_bootstrap(counts, results[c, BASELINE])
        print(f"C={c:g}, {name}: F1 {total(counts).f1:.2f}, gain {gain:+.2f} (95%: {low:+.2f} to {high:+.2f})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=["planted", "revised", "speed", "cleaning"])
    parser.add_argument("--seeds", nargs="+", type=int, default=list(range(201, 211)), help="of the planted errors")
    options = parser.parse_args()
    parts = {"planted": lambda: planted(options.seeds), "revised": revised, "speed": speed, "cleaning": cleaning}
    for part in options.parts:
        parts[part]()


if __name__ == "__main__":
    main()
