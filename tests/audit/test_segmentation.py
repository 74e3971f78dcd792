import random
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
    assert found(corpus_of, *lines, context=0) == [(2, 2, "xe đạp", "xe_đạp")]


def test_a_tie_is_listed_once_against_the_split_that_is_commoner_elsewhere(corpus_of):
    lines = "chiếc xe đạp nặng", "chiếc xe_đạp nặng", "đi xe_đạp"
    assert found(corpus_of, *lines) == [(1, 2, "xe đạp", "xe_đạp")]


def test_a_repeated_conflict_is_one_finding_with_all_its_places(corpus_of):
    (record,) = find(corpus_of(*["xe_đạp/N"] * 3, *["xe/N đạp/V"] * 2))
    assert (record["line"], record["also"], record["in_context"]) == (4, ["f:5"], {"xe_đạp": 3, "xe đạp": 2})


def test_repetitive_text_gives_small_findings_that_do_not_overlap(corpus_of):
    words = random.Random(0).choices(["ha/N", "ha_ha/N"], k=1000)
    records = find(corpus_of(" ".join(words)))
    assert 0 < sum((1 + len(record["also"])) * len(record["text"].split()) for record in records) <= len(words)
    assert {len(record["anywhere"]) for record in records} == {2}


def brute_force(sentences, context):
    """The line and words of every span whose split shares no boundary with the commonest in its context."""
    spans = []
    for line, words in enumerate(sentences, 1):
        letters, edges = "".join(words), [0, *accumulate(map(len, words))]
        for first, low in enumerate(edges):
            for last, high in enumerate(edges[first + 1 :], first + 1):
                key = letters[max(0, low - context) : low], letters[low:high], letters[high : high + context]
                spans.append((line, range(first, last), key, frozenset(edge - low for edge in edges[first + 1 : last])))
    here, anywhere = Counter(span[2:] for span in spans), Counter((key[1], cuts) for *_, key, cuts in spans)
    for line, words, key, cuts in spans:
        best = max((c for k, c in here if k == key), key=lambda c: (here[key, c], anywhere[key[1], c]))
        if cuts != best and not cuts & best:
            yield line, words


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.lists(st.text("ab", min_size=1, max_size=3), min_size=1, max_size=4), min_size=2), st.integers(0, 2))
def test_the_search_agrees_with_brute_force(corpus_of, sentences, context):
    lines = [" ".join(f"{'_'.join(word)}/N" for word in words) for words in sentences]
    expected, records = list(brute_force(sentences, context)), find(corpus_of(*lines), context)
    spans = [(r["line"], range(r["word"] - 1, r["word"] - 1 + len(r["text"].split()))) for r in records]
    assert set(spans) <= set(expected)
    words = [(line, word) for line, span in spans for word in span]
    assert len(words) == len(set(words))
    places = {place for r in records for place in (f"f:{r['line']}", *r["also"])}
    assert places == {f"f:{line}" for line, _ in expected}
