from collections import Counter
from itertools import accumulate

from hypothesis import given, settings
from hypothesis import strategies as st

from srl_neural.audit.segmentation import find


def found(corpus_of, *lines, context=1):
    corpus = corpus_of(*(" ".join(f"{word}/N" for word in line.split()) for line in lines))
    return [(r["line"], r["word"], r["text"], r["suggested"]) for r in find(corpus, context)]


def test_the_rarer_split_is_reported(corpus_of):
    lines = "chiếc xe_đạp nặng", "chiếc xe đạp nặng", "một chiếc xe_đạp nặng quá"
    assert found(corpus_of, *lines) == [(2, 2, "xe đạp", "xe_đạp")]


def test_overlapping_words_are_one_finding(corpus_of):
    lines = "học_sinh học", "học sinh_học", "học_sinh học"
    assert found(corpus_of, *lines) == [(2, 1, "học sinh_học", "học_sinh học")]


def test_the_context_must_match_on_both_sides(corpus_of):
    lines = "chiếc xe_đạp nặng", "chiếc xe đạp phanh"
    assert found(corpus_of, *lines) == []
    assert len(found(corpus_of, *lines, context=0)) == 2


def brute_force(sentences, context):
    runs = []
    for line, words in enumerate(sentences, 1):
        letters, edges = "".join(words), [0, *accumulate(map(len, words))]
        for first, low in enumerate(edges):
            for high in edges[first + 1 :]:
                key = letters[max(0, low - context) : low], letters[low:high], letters[high : high + context]
                runs.append((line, first + 1, key, frozenset(edge - low for edge in edges if low < edge < high)))
    counts = Counter(run[2:] for run in runs)
    return sorted(
        (line, word)
        for line, word, key, cuts in runs
        if any(k == key and c != cuts and not c & cuts and n >= counts[key, cuts] for (k, c), n in counts.items())
    )


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.lists(st.text("ab", min_size=1, max_size=3), min_size=1, max_size=4), min_size=2), st.integers(0, 2))
def test_the_search_agrees_with_brute_force(corpus_of, sentences, context):
    lines = [" ".join(map("_".join, words)) for words in sentences]
    assert sorted(row[:2] for row in found(corpus_of, *lines, context=context)) == brute_force(sentences, context)
