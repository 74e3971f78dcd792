"""Ways to measure the ranking of tagging errors: errors planted at random, and those that a later release changed."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from srl_neural.audit.arrays import Codes
from srl_neural.audit.corpus import Corpus
from srl_neural.core.labels import PUNCT, parse_label
from srl_neural.core.normalise import text_key


def plant_ambiguous(corpus: Corpus, count: int, seed: int) -> tuple[Corpus, Codes]:
    """Give `count` tokens another tag that their word has at least 3 times. Also returns the tokens."""
    random = np.random.default_rng(seed)
    allowed = (corpus.tag_counts() >= 3)[corpus.words]
    allowed[np.arange(len(corpus)), corpus.tags] = False
    tokens = random.choice(np.flatnonzero(allowed.any(1)), count, replace=False)
    tags = corpus.tags.copy()
    tags[tokens] = [random.choice(np.flatnonzero(row)) for row in allowed[tokens]]
    return replace(corpus, tags=tags), tokens


def plant_anywhere(corpus: Corpus, count: int, seed: int) -> tuple[Corpus, Codes]:
    """Give `count` words of any kind but punctuation the differing tag of another such word."""
    random = np.random.default_rng(seed)
    words = np.flatnonzero(np.array([parse_label(tag).category != PUNCT for tag in corpus.tag_names])[corpus.tags])
    tokens = random.choice(words, count, replace=False)
    tags, pool = corpus.tags.copy(), corpus.tags[words]
    tags[tokens] = [random.choice(pool[pool != tag]) for tag in tags[tokens]]
    return replace(corpus, tags=tags), tokens


def _keyed_words(corpus: Corpus) -> Iterator[tuple[int, tuple[str, int, int], str]]:
    """Each word's token, a key that holds however the rest of its sentence is segmented, and its category."""
    for start, end in pairwise(corpus.starts.tolist()):
        letters = [text_key(text) for text in corpus.texts[start:end]]
        sentence, offset = "".join(letters), 0
        for token, word in enumerate(letters, start):
            if word:
                yield token, (sentence, offset, len(word)), parse_label(corpus.tag_names[corpus.tags[token]]).category
            offset += len(word)


def revised_words(corpus: Corpus, revision: Corpus) -> dict[int, bool]:
    """For each token that a later release also has, whether its tag differs there."""
    later = {key: category for _, key, category in _keyed_words(revision)}
    return {token: later[key] != category for token, key, category in _keyed_words(corpus) if key in later}


def share_revised(tokens: Iterable[int], revised: dict[int, bool]) -> tuple[int, int]:
    """How many of the tokens were changed, and how many could have been."""
    known = [revised[token] for token in tokens if token in revised]
    return sum(known), len(known)
