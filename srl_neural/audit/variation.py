"""Likely tagging errors in one ranked list, from variation n-grams and a cross-validated tagger."""

from collections import Counter
from math import log
from typing import TYPE_CHECKING

import numpy as np

from srl_neural.audit.arrays import Codes, Reals
from srl_neural.audit.corpus import Corpus
from srl_neural.audit.ngrams import Variation, Votes, find_variation
from srl_neural.audit.report import PLACE, Record, Report, Table, listed
from srl_neural.core.labels import PUNCT, parse_label

if TYPE_CHECKING:
    from srl_neural.audit.tagger import Predictions

_UNIVERSAL = {"PROPN": "N", "AUX": "V", "ADP": "E", "SCONJ": "C", "PART": "T", PUNCT: PUNCT}
_SMALL_VOCABULARY = 2000  # word types

_FINDINGS = PLACE | {
    "context": "{left} [{text}] {right}",
    "tag": "{tag} → {suggested}",
    "score": "{score:.1f}",
    "types": "{types}",
    "evidence": "{evidence}",
}
_COUNTS = {
    "n": "{n}",
    "n-grams": "{ngrams:,}",
    "nuclei": "{nuclei:,}",
    "longest context": "{longest:,}",
    "not at the fringe": "{inside:,}",
    "likely errors": "{passing:,}",
}


def major_category(tag: str) -> str:
    """The first letter, as in `Np` or `Vts`, once treebank and universal tags are in one scheme."""
    category = parse_label(tag).category
    return _UNIVERSAL.get(category, category[:1])


def error_types(tag: str, suggested: str, other_uses: int) -> list[str]:
    """Two of Kübler and Wagner's four types: has the word this tag elsewhere, and is the major category right?"""
    return [
        "ambiguity" if other_uses else "no ambiguity",
        "major category" if major_category(tag) == major_category(suggested) else "no major category",
    ]


class Ranking:
    """The suspect `tokens` of a corpus, likeliest error first. `score` is on the scale of log odds."""

    def __init__(
        self, variation: Variation, predictions: "Predictions | None", context: int = 5, fringe: bool = False
    ) -> None:
        self.variation, self.predictions = variation, predictions
        self.corpus = corpus = variation.corpus
        self.votes = Votes(variation)
        self.passing = variation.passing(context, fringe)
        self.counts = corpus.tag_counts()
        self.suggested: Codes = corpus.tags.copy()
        self.score: Reals = np.full(len(corpus), -np.inf)
        if predictions is not None:
            self._score_by_tagger(predictions)
        self._score_by_ngrams()
        suspects = np.flatnonzero(np.isfinite(self.score))
        self.tokens: Codes = suspects[np.argsort(-self.score[suspects], kind="stable")]

    def _score_by_tagger(self, predictions: "Predictions") -> None:
        words, tags, index = self.corpus.words, self.corpus.tags, np.arange(len(self.corpus))
        others = np.where(predictions.candidates == tags[:, None], 0, predictions.probabilities)  # [token, candidate]
        best = others.argmax(1)
        alternative, odds = predictions.candidates[index, best], others[index, best] / predictions.annotated
        weighted = odds * predictions.reliability
        # Suggesting a tag that the word never has takes higher odds, above all in a small corpus.
        threshold = 1 + _SMALL_VOCABULARY / len(self.corpus.spellings)
        suspect = (odds > 1) & ((weighted > threshold) | (self.counts[words, alternative] > 0))
        self.suggested[suspect], self.score[suspect] = alternative[suspect], np.log(weighted[suspect])

    def _score_by_ngrams(self) -> None:
        for token in np.flatnonzero(self.passing).tolist():
            votes, tag = self.votes.of(token)[0], int(self.corpus.tags[token])
            alternative, count = next(pair for pair in votes.most_common(2) if pair[0] != tag)
            if count < votes[tag]:
                if self.suggested[token] == alternative:  # the tagger learned it from this n-gram's minority
                    self.score[token] = -np.inf
                continue
            # The smoothed odds among the other occurrences, weighted by the n-gram's length.
            score = log((count + 0.5) / (votes[tag] - 0.5) * self.variation.length[token])
            if (predictions := self.predictions) is not None:
                odds = predictions.probability(token, alternative) / predictions.annotated[token]
                score += log(odds * predictions.reliability[token])
            if score > self.score[token]:
                self.suggested[token], self.score[token] = alternative, score

    def _named(self, counts: Counter[int]) -> dict[str, int]:
        return {self.corpus.tag_names[tag]: count for tag, count in counts.most_common() if count}

    def _ngram(self, token: int) -> Record | None:
        length, offset = int(self.variation.length[token]), int(self.variation.offset[token])
        if not length:
            return None
        votes, examples = self.votes.of(token)
        preferred = [int(self.suggested[token]), *(tag for tag, _ in votes.most_common())]
        other = next(examples[tag] for tag in preferred if tag in examples and tag != self.corpus.tags[token])
        return {
            "n": length,
            "text": self.corpus.text(token - offset, token - offset + length),
            "nucleus": offset + 1,
            "fringe": offset in (0, length - 1),
            "whole_sentence": bool(self.variation.whole[token]),
            "passes": bool(self.passing[token]),
            "tags": self._named(votes),
            "compare": self.corpus.where(other),
        }

    def record(self, token: int) -> Record:
        corpus, predictions = self.corpus, self.predictions
        tag, suggested = corpus.tag_names[corpus.tags[token]], corpus.tag_names[self.suggested[token]]
        word_tags = self._named(Counter(dict(enumerate(self.counts[corpus.words[token]].tolist()))))
        evidence, tagger = [], None
        if predictions is not None:
            annotated = float(predictions.annotated[token])
            alternative = predictions.probability(token, int(self.suggested[token]))
            tagger = {"tag": round(annotated, 4), "suggested": round(alternative, 4)}
            evidence.append(f"tagger: {suggested} {alternative:.0%}, {tag} {annotated:.0%}")
        if (ngram := self._ngram(token)) and (ngram["passes"] or ngram["n"] > 1):
            name = "same sentence" if ngram["whole_sentence"] else f"{ngram['n']}-gram"
            evidence.append(f"{name}: {listed(ngram['tags'])}, see {ngram['compare']}")
        evidence.append(f"word: {listed(word_tags)}")
        return corpus.place(token) | {
            "text": corpus.texts[token],
            "tag": tag,
            "suggested": suggested,
            "score": round(float(self.score[token]), 3),
            "types": error_types(tag, suggested, word_tags[tag] - 1),
            **corpus.around(token, token + 1),
            "evidence": evidence,
            "tagger": tagger,
            "ngram": ngram,
            "word_tags": word_tags,
        }


def rank(corpus: Corpus, *, context: int = 5, fringe: bool = False, tagger: bool = True) -> Ranking:
    predictions = None
    if tagger:
        from srl_neural.audit.tagger import cross_validate  # loads torch

        predictions = cross_validate(corpus)
    return Ranking(find_variation(corpus), predictions, context, fringe)


def counts_table(variation: Variation, context: int = 5, fringe: bool = False) -> Table:
    """By n: all nuclei, then those that are some token's longest context, and how many of them pass the tests."""
    varying = variation.length > 0
    chosen = varying, varying & ~variation.at_fringe(), variation.passing(context, fringe)
    longest, inside, passing = (variation.count_longest(tokens).tolist() for tokens in chosen)
    records = [
        {"n": n, "ngrams": level.ngrams, "nuclei": level.nuclei}
        | {"longest": longest[n], "inside": inside[n], "passing": passing[n]}
        for n, level in enumerate(variation.levels, 1)
    ]
    return Table("Variation nuclei by context length", "counts", _COUNTS, records)


def counts_report(corpus: Corpus, *, context: int = 5, fringe: bool = False) -> Report:
    variation = find_variation(corpus)
    tables = [counts_table(variation, context, fringe)]
    return Report("Variation n-grams", [corpus.summary()], tables, variation.warnings)


def report(
    corpus: Corpus,
    *,
    top: int | None = None,
    context: int = 5,
    fringe: bool = False,
    tagger: bool = True,
    counts: bool = True,
) -> Report:
    ranking = rank(corpus, context=context, fringe=fringe, tagger=tagger)
    records = [ranking.record(token) for token in ranking.tokens[:top].tolist()]
    tables = [Table("Findings, likeliest first", "variation", _FINDINGS, records, len(ranking.tokens))]
    if counts:
        tables.append(counts_table(ranking.variation, context, fringe))
    return Report("Likely tagging errors", [corpus.summary()], tables, ranking.variation.warnings)
