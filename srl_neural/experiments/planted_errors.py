"""Known tagging errors to measure the audit on: planted at random, or corrected by a later release of the corpus."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from srl_neural.audit.arrays import Codes
from srl_neural.audit.corpus import Corpus
from srl_neural.core.labels import PUNCT, parse_label
from srl_neural.core.normalise import text_key
from srl_neural.core.sentence import Sentence


def plant_ambiguous(corpus: Corpus, count: int, seed: int) -> tuple[Corpus, Codes]:
    """Give `count` tokens another tag that their word has at least 3 times. Also returns the tokens."""
    rng = np.random.default_rng(seed)
    allowed = (corpus.tag_counts() >= 3)[corpus.words]
    allowed[np.arange(len(corpus)), corpus.tags] = False
    tokens = rng.choice(np.flatnonzero(allowed.any(1)), count, replace=False)
    tags = corpus.tags.copy()
    tags[tokens] = [rng.choice(np.flatnonzero(row)) for row in allowed[tokens]]
    return replace(corpus, tags=tags), tokens


def plant_anywhere(corpus: Corpus, count: int, seed: int) -> tuple[Corpus, Codes]:
    """Give `count` tokens a wrong tag, drawn by the frequency of tags. Punctuation is left out."""
    rng = np.random.default_rng(seed)
    words = np.flatnonzero(np.array([parse_label(tag).category != PUNCT for tag in corpus.tag_names])[corpus.tags])
    tokens = rng.choice(words, count, replace=False)
    tags, pool = corpus.tags.copy(), corpus.tags[words]
    tags[tokens] = [rng.choice(pool[pool != tag]) for tag in tags[tokens]]
    return replace(corpus, tags=tags), tokens


def _keys(words: Iterable[str]) -> Iterator[tuple[int, tuple[str, int, int]]]:
    """Each word's index, and a key that does not depend on how the rest of the sentence is segmented."""
    letters = list(map(text_key, words))
    sentence, offset = "".join(letters), 0
    for index, word in enumerate(letters):
        if word:
            yield index, (sentence, offset, len(word))
        offset += len(word)


def revised_words(corpus: Corpus, revision: Iterable[Sentence]) -> dict[int, bool]:
    """For each token that a later release also has, whether its tag differs there."""
    later = {key: one.words[index].pos for one in revision for index, key in _keys(word.text for word in one.words)}
    categories = [parse_label(tag).category for tag in corpus.tag_names]
    return {
        start + index: later[key] != categories[corpus.tags[start + index]]
        for start, end in pairwise(corpus.starts.tolist())
        for index, key in _keys(corpus.texts[start:end])
        if key in later
    }
