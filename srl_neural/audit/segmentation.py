"""The same syllables in the same context, split into words in different ways."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate, chain, pairwise
from math import log
from typing import NamedTuple

from srl_neural.audit.corpus import Corpus
from srl_neural.audit.report import PLACE, Record, Report, Table

MAX_SYLLABLES = 20
"""The longest span whose segmentations are compared."""

Syllables = tuple[str, ...]
Split = tuple[int, ...]  # the number of syllables in each word

_COLUMNS = PLACE | {
    "context": "{left} [{text}] {right}",
    "suggested": "{suggested}",
    "score": "{score:.1f}",
    "in this context": "{in_context}",
    "anywhere": "{anywhere}",
    "compare": "{compare}",
    "also at": "{also}",
}


class _Span(NamedTuple):
    """Whole words, from `token` on."""

    token: int
    split: Split
    syllables: Syllables
    context: tuple[Syllables, Syllables]  # before and after; shorter at the ends of a sentence


class _Conflict(NamedTuple):
    tokens: list[int]  # where each occurrence of the rarer split starts
    words: int  # in that split
    evidence: Record


def _spans_by_size(corpus: Corpus, context: int) -> Iterator[list[_Span]]:
    """The spans of 2 syllables, then of 3, and so on. Only one size is in memory at a time."""
    parts = [tuple(spelling.split()) for spelling in corpus.spellings]
    words = [parts[code] for code in corpus.words.tolist()]
    syllables, sizes = tuple(chain.from_iterable(words)), tuple(map(len, words))
    offsets = [0, *accumulate(sizes)]  # of each token, in syllables
    token_at = {offset: token for token, offset in enumerate(offsets)}
    # Conflicting splits share no boundary, so a span can only cover pairs of syllables that some word joins.
    joined = {pair for word in parts for pair in pairwise(word)}
    joinable = [False, *(pair in joined for pair in pairwise(syllables)), False]  # with the syllable before
    for token in corpus.starts.tolist():
        joinable[offsets[token]] = False

    tokens = list(range(len(corpus)))
    for size in range(2, MAX_SYLLABLES + 1):
        tokens = [token for token in tokens if joinable[offsets[token] + size - 1]]
        spans = []
        for token in tokens:
            start, end = offsets[token], offsets[token] + size
            if end in token_at:
                first, last = corpus.bounds(token)
                before = syllables[max(offsets[first], start - context) : start]
                after = syllables[end : min(offsets[last], end + context)]
                spans.append(_Span(token, sizes[token : token_at[end]], syllables[start:end], (before, after)))
        yield spans


def _spelled(syllables: Syllables, split: Split) -> str:
    return " ".join("_".join(syllables[start:end]) for start, end in pairwise([0, *accumulate(split)]))


def _conflicts(corpus: Corpus, spans: list[_Span]) -> Iterator[_Conflict]:
    """Each split against the commonest in its context. A tie goes to the commoner anywhere, then to the earlier."""
    anywhere = Counter((span.syllables, span.split) for span in spans)
    groups: dict[tuple[Syllables, object], dict[Split, list[int]]] = defaultdict(dict)
    for span in spans:
        groups[span.syllables, span.context].setdefault(span.split, []).append(span.token)
    for (syllables, _), splits in groups.items():
        if len(splits) == 1:
            continue
        counts = {split: (len(tokens), anywhere[syllables, split]) for split, tokens in splits.items()}
        best = max(counts, key=counts.__getitem__)
        boundaries = set(accumulate(best[:-1]))
        for split, tokens in splits.items():
            # Splits that share a boundary differ in a shorter span, which is reported instead.
            if split != best and boundaries.isdisjoint(accumulate(split[:-1])):
                names = _spelled(syllables, best), _spelled(syllables, split)
                here, overall = zip(counts[best], counts[split], strict=True)
                evidence = {
                    "suggested": names[0],
                    "score": round(log(here[0] / here[1]) + log(overall[0] / overall[1]), 3),
                    "in_context": dict(zip(names, here, strict=True)),
                    "anywhere": dict(zip(names, overall, strict=True)),
                    "compare": corpus.where(splits[best][0]),
                }
                yield _Conflict(tokens, len(split), evidence)


def find(corpus: Corpus, context: int = 1) -> list[Record]:
    """One record for each conflict, likeliest error first. Of overlapping findings, only the likeliest is kept."""
    conflicts = [conflict for spans in _spans_by_size(corpus, context) for conflict in _conflicts(corpus, spans)]
    conflicts.sort(key=lambda conflict: (-conflict.evidence["score"], conflict.tokens[0]))
    records = []
    reported: set[int] = set()
    for tokens, words, evidence in conflicts:
        starts = []
        for token in tokens:
            if reported.isdisjoint(span := range(token, token + words)):
                reported.update(span)
                starts.append(token)
        if starts:
            first, last = starts[0], starts[0] + words
            record = corpus.place(first) | {"text": corpus.text(first, last)} | evidence | corpus.around(first, last)
            records.append(record | {"also": [corpus.where(token) for token in starts[1:]]})
    return records


def report(corpus: Corpus, *, top: int | None = None, context: int = 1) -> Report:
    records = find(corpus, context)
    table = Table("Findings, likeliest first", "segmentation", _COLUMNS, records[:top], len(records))
    return Report("Inconsistent word segmentation", [corpus.summary()], [table])
