from collections import Counter, defaultdict

from hypothesis import given, settings
from hypothesis import strategies as st

from srl_neural.audit import ngrams
from srl_neural.audit.ngrams import Votes, find_variation

SENTENCE = st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("NNVA")), min_size=1, max_size=8)


@st.composite
def corpora(draw):
    """Random sentences, and retagged copies of some, so that long n-grams vary too."""
    sentences = draw(st.lists(SENTENCE, min_size=1, max_size=6))
    for sentence in draw(st.lists(st.sampled_from(sentences), max_size=3)):
        sentences.append([(word, draw(st.sampled_from([tag, tag, "V"]))) for word, tag in sentence])
    return sentences


def brute_force(sentences):
    """Every varying (n-gram, offset), with the token and tag of each occurrence."""
    found, base = defaultdict(list), 0
    for sentence in sentences:
        for first in range(len(sentence)):
            for last in range(first + 1, len(sentence) + 1):
                words = tuple(word for word, _ in sentence[first:last])
                for at in range(first, last):
                    found[words, at - first].append((base + at, sentence[at][1]))
        base += len(sentence)
    return {key: uses for key, uses in found.items() if len({tag for _, tag in uses}) > 1}


@settings(derandomize=True, max_examples=200, deadline=None)
@given(corpora())
def test_the_search_agrees_with_brute_force(corpus_of, sentences):
    corpus = corpus_of(*(" ".join(map("/".join, sentence)) for sentence in sentences))
    variation, expected = find_variation(corpus), brute_force(sentences)
    nuclei = Counter(len(words) for words, _ in expected)
    distinct = Counter(map(len, {words for words, _ in expected}))
    assert [level[:2] for level in variation.levels] == [(distinct[n], nuclei[n]) for n in sorted(nuclei)]

    votes, longest = Votes(variation), set()
    places = [(sentence, at) for sentence in sentences for at in range(len(sentence))]
    for token, (sentence, at) in enumerate(places):
        copies = [other for other in sentences if [w for w, _ in other] == [w for w, _ in sentence]]
        assert variation.whole[token] == (len({copy[at][1] for copy in copies}) > 1)
        own = [key for key, uses in expected.items() if token in dict(uses)]
        if not own:
            assert variation.length[token] == 0
            continue
        words, offset = min(own, key=lambda key: (-len(key[0]), abs(2 * key[1] - len(key[0]) + 1), key[1]))
        longest.add((words, offset))
        assert (variation.length[token], variation.offset[token]) == (len(words), offset)
        counted = {corpus.tag_names[tag]: count for tag, count in votes.of(token)[0].items()}
        assert counted == Counter(tag for _, tag in expected[words, offset])
    by_length = dict(enumerate(variation.count_longest(variation.length > 0).tolist()))
    assert Counter(by_length) == Counter(len(words) for words, _ in longest)


def test_repetitive_text_stops_at_the_budget_and_is_named(corpus_of, monkeypatch):
    monkeypatch.setattr(ngrams, "BUDGET", 0)
    variation = find_variation(corpus_of("x/N y/V", "ha/N ha/V " * 500))
    assert 20 <= len(variation.levels) <= 22
    assert variation.warnings == [
        f"The text near f:2 is so repetitive that the n-grams stop at {len(variation.levels)} words."
    ]


def test_the_longest_sentence_is_searched_whole_when_a_copy_differs_in_one_tag(corpus_of):
    line = " ".join(f"w{number}/N" for number in range(1000))
    variation = find_variation(corpus_of(line, line.replace("w500/N", "w500/V")))
    assert (len(variation.levels), variation.warnings) == (1000, [])


def test_copies_of_sentences_add_no_work(corpus_of):
    lines = ["a/N b/V c/N d/N", "a/N b/R c/N d/N", "x/N b/V c/N"]
    once, often = (find_variation(corpus_of(*lines * copies)) for copies in (1, 30))
    assert [len(level.tokens) for level in often.levels] == [len(level.tokens) for level in once.levels]
