"""The same syllables in the same context, split into words in different ways."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate, chain, pairwise
from math import log
from typing import NamedTuple

from srl_neural.audit.corpus import Corpus
from srl_neural.audit.report import PLACE, Record, Report, Table

MAX_RUN = 20
"""Words in one differing stretch."""

Syllables = tuple[str, ...]
Split = tuple[int, ...]  # the syllables in each word

_COLUMNS = PLACE | {
    "context": "{left} [{text}] {right}",
    "suggested": "{suggested}",
    "score": "{score:.1f}",
    "in this context": "{in_context}",
    "anywhere": "{anywhere}",
    "compare": "{compare}",
}


class _Run(NamedTuple):
    """Whole words from `token` on, with the syllables on either side: fewer at the ends of a sentence."""

    token: int
    split: Split
    syllables: Syllables
    before: Syllables
    after: Syllables


def _runs(corpus: Corpus, context: int) -> Iterator[_Run]:
    """Every run of words that might be split otherwise: each of its gaps is somewhere treated the other way."""
    parts = [tuple(spelling.split()) for spelling in corpus.spellings]
    joined = {pair for word in parts for pair in pairwise(word)}
    codes = corpus.words.tolist()
    sentences = [[parts[code] for code in codes[start:end]] for start, end in pairwise(corpus.starts.tolist())]
    disputed = joined.intersection((one[-1], other[0]) for words in sentences for one, other in pairwise(words))
    starters = {word for word in parts if len(word) > 1 and not disputed.isdisjoint(pairwise(word))}
    for start, words in zip(corpus.starts.tolist(), sentences, strict=False):
        syllables, offsets = tuple(chain.from_iterable(words)), [0, *accumulate(map(len, words))]
        for first in range(len(words)):
            for last in range(first + 1, min(len(words), first + MAX_RUN) + 1):
                if last > first + 1 and (words[last - 2][-1], words[last - 1][0]) not in disputed:
                    break
                if last > first + 1 or words[first] in starters:
                    low, high = offsets[first], offsets[last]
                    before, after = syllables[max(0, low - context) : low], syllables[high : high + context]
                    yield _Run(start + first, tuple(map(len, words[first:last])), syllables[low:high], before, after)


def _differ_throughout(one: Split, other: Split) -> bool:
    """Splits that share an inner boundary are reported by their parts."""
    return one != other and set(accumulate(one[:-1])).isdisjoint(accumulate(other[:-1]))


def _spelled(syllables: Syllables, split: Split) -> str:
    return " ".join("_".join(syllables[low:high]) for low, high in pairwise([0, *accumulate(split)]))


def _named(syllables: Syllables, counts: Counter[Split]) -> dict[str, int]:
    return {_spelled(syllables, split): count for split, count in counts.most_common()}


def find(corpus: Corpus, context: int = 1) -> list[Record]:
    """Each stretch whose split is not the commonest in its context, likeliest error first."""
    groups: dict[tuple[Syllables, ...], dict[Split, list[int]]] = defaultdict(dict)
    anywhere: dict[Syllables, Counter[Split]] = defaultdict(Counter)
    for run in _runs(corpus, context):
        groups[run.syllables, run.before, run.after].setdefault(run.split, []).append(run.token)
        anywhere[run.syllables][run.split] += 1

    found: list[tuple[int, Record]] = []
    for (syllables, *_), splits in groups.items():
        if len(splits) == 1:
            continue
        here, overall = Counter({split: len(tokens) for split, tokens in splits.items()}), anywhere[syllables]
        for split, tokens in splits.items():
            rivals = [other for other in here if here[other] >= here[split] and _differ_throughout(split, other)]
            if not rivals:
                continue
            rival = max((here[other], overall[other], other) for other in rivals)[2]
            shared = {
                "suggested": _spelled(syllables, rival),
                "score": round(log(here[rival] / here[split]) + log(overall[rival] / overall[split]), 3),
                "in_context": _named(syllables, here),
                "anywhere": _named(syllables, overall),
                "compare": corpus.where(splits[rival][0]),
            }
            for token in tokens:
                last = token + len(split)
                record = corpus.place(token) | {"text": corpus.text(token, last)} | shared | corpus.around(token, last)
                found.append((token, record))
    return [record for _, record in sorted(found, key=lambda pair: (-pair[1]["score"], pair[0]))]


def report(corpus: Corpus, *, top: int | None = None, context: int = 1) -> Report:
    records = find(corpus, context)
    table = Table("Findings, likeliest first", "segmentation", _COLUMNS, records[:top], len(records))
    return Report("Inconsistent word segmentation", [corpus.summary()], [table])
