"""Likely tagging errors in one ranked list, from variation n-grams and a cross-validated tagger."""

from collections import Counter
from math import log

import numpy as np

from srl_neural.audit.arrays import Codes, Reals
from srl_neural.audit.corpus import Corpus
from srl_neural.audit.ngrams import Variation, Votes, find_variation
from srl_neural.audit.report import PLACE, Record, Report, Table, listed
from srl_neural.audit.tagger import Opinion, cross_validate
from srl_neural.core.labels import PUNCT, parse_label

_UNIVERSAL = {"PROPN": "N", "AUX": "V", "ADP": "E", "SCONJ": "C", "PART": "T", PUNCT: PUNCT}
_ENOUGH_WORDS = 2000  # different ones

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
    """Kübler and Wagner's four types, as two pairs: can the word have this tag, and is its major category right?"""
    return [
        "ambiguity" if other_uses else "no ambiguity",
        "major category" if major_category(tag) == major_category(suggested) else "no major category",
    ]


def _probability(opinion: Opinion, token: int, tag: int) -> float:
    shares = opinion.probabilities[token]
    return float(shares[opinion.tags[token] == tag].max(initial=shares.min()))


class Ranking:
    """The doubted tokens of a corpus, likeliest error first. `score` is on the scale of log odds."""

    def __init__(self, variation: Variation, opinion: Opinion | None, context: int = 5, fringe: bool = False) -> None:
        self.variation, self.opinion = variation, opinion
        self.corpus = corpus = variation.corpus
        self.votes = Votes(variation)
        self.passing = variation.passing(context, fringe)
        self.counts = corpus.tag_counts()
        self.suggested: Codes = corpus.tags.copy()
        self.score: Reals = np.full(len(corpus), -np.inf)
        if opinion is not None:
            self._add_doubts(opinion)
        self._add_variation()
        found = np.flatnonzero(np.isfinite(self.score))
        self.tokens: Codes = found[np.argsort(-self.score[found], kind="stable")]

    def _add_doubts(self, opinion: Opinion) -> None:
        words, tags, index = self.corpus.words, self.corpus.tags, np.arange(len(self.corpus))
        rivals = np.where(opinion.tags == tags[:, None], 0, opinion.probabilities)
        best = rivals.argmax(1)
        rival, odds = opinion.tags[index, best], rivals[index, best] / opinion.own
        trusted = odds * opinion.trust
        # To suggest a tag that the word never has, the tagger must be surer the less it had to learn from.
        bar = 1 + _ENOUGH_WORDS / len(self.corpus.spellings)
        doubted = (odds > 1) & ((trusted > bar) | (self.counts[words, rival] > 0))
        self.suggested[doubted], self.score[doubted] = rival[doubted], np.log(trusted[doubted])

    def _add_variation(self) -> None:
        for token in np.flatnonzero(self.passing).tolist():
            votes, own = self.votes.of(token)[0], int(self.corpus.tags[token])
            rival, count = next(pair for pair in votes.most_common() if pair[0] != own)
            if count < votes[own]:
                if self.suggested[token] == rival:  # the tagger only echoes the odd one out
                    self.score[token] = -np.inf
                continue
            # The other occurrences vote, and more so in a longer context.
            score = log((count + 0.5) / (votes[own] - 0.5) * self.variation.length[token])
            if self.opinion is not None:
                odds = _probability(self.opinion, token, rival) / self.opinion.own[token]
                score += log(odds * self.opinion.trust[token])
            if score > self.score[token]:
                self.suggested[token], self.score[token] = rival, score

    def _named(self, counts: Counter[int]) -> dict[str, int]:
        return {self.corpus.tag_names[tag]: count for tag, count in counts.most_common() if count}

    def _ngram(self, token: int) -> Record | None:
        length, offset = int(self.variation.length[token]), int(self.variation.offset[token])
        if not length:
            return None
        votes, examples = self.votes.of(token)
        rivals = [int(self.suggested[token]), *(tag for tag, _ in votes.most_common())]
        other = next(examples[tag] for tag in rivals if tag in examples and tag != self.corpus.tags[token])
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
        corpus, opinion = self.corpus, self.opinion
        tag, suggested = corpus.tag_names[corpus.tags[token]], corpus.tag_names[self.suggested[token]]
        word_tags = self._named(Counter(dict(enumerate(self.counts[corpus.words[token]].tolist()))))
        evidence, tagger = [], None
        if opinion is not None:
            own, other = float(opinion.own[token]), _probability(opinion, token, int(self.suggested[token]))
            tagger = {"tag": round(own, 4), "suggested": round(other, 4)}
            evidence.append(f"tagger: {suggested} {other:.0%}, {tag} {own:.0%}")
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
    return Ranking(find_variation(corpus), cross_validate(corpus) if tagger else None, context, fringe)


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
    return Report("Variation n-grams", [corpus.summary()], [counts_table(find_variation(corpus), context, fringe)])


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
    return Report("Likely tagging errors", [corpus.summary()], tables)
