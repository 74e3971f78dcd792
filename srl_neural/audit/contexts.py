"""What the auditing tagger knows about a token: the words around it, their tags, and how its word is tagged nearby."""

from typing import NamedTuple

import numpy as np

from srl_neural.audit.arrays import Codes, encode, joint, neighbours
from srl_neural.audit.corpus import Corpus

# Each template joins columns: w a word, t a tag and s a shape, at a distance from the token; first and last
# syllables; and passages of the corpus, since an article tends to use a word in one sense.
_TEMPLATES = (
    "w0, w0 s0, s0, first s0, last s0, w0 s0 s1, w0 first1, s0 t-1 t1,"
    "w0 w-1, w0 w1, w0 w-2, w0 w2, w0 w-1 w1, w0 w-2 w-1, w0 w1 w2, w0 w-2 w-1 w1 w2,"
    "w0 t-1, w0 t1, w0 t-2, w0 t2, w0 t-1 t1, w0 t-2 t-1, w0 t1 t2,"
    "w0 w-1 t-1, w0 w1 t1, w0 w-1 t1, w0 t-1 w1,"
    "w-1, w1, w-2 w-1, w1 w2, w-1 t1, t-1 w1, t-1 t1, t-2 t-1, t1 t2, t-2 t-1 t1 t2,"
    "w0 passage, w0 overlap, w0 chapter, w0 w-1 chapter, w0 w1 chapter"
)
_PASSAGE, _CHAPTER = 1000, 8000  # tokens
_SETTLED = 10  # a word this frequent, in any case, with one tag is neither doubted nor learned from


class Contexts(NamedTuple):
    """One row for each token that the tagger judges."""

    tokens: Codes
    tags: Codes
    sentence: Codes
    shared: Codes  # [token, template]: codes from 1, the word's first; 0 for a context that no other token has
    nearest: Codes  # [token, 2]: the tag of the word's previous and next use, plus `tag_count` if far; else twice that
    tag_count: int


def _shape(text: str) -> tuple[bool | int, ...]:
    digits = any(map(str.isdigit, text))
    return text[0].isupper(), text.isupper(), text.istitle(), digits, text.isalpha(), min(text.count(" "), 3)


def _nearest(words: Codes, tags: Codes, tag_count: int, step: int) -> Codes:
    order = np.argsort(words, kind="stable")
    other = np.roll(order, step)
    found = (words[other] == words[order]) & ((order - other) * step > 0)
    nearest = np.empty_like(tags)
    nearest[order] = np.where(found, tags[other] + tag_count * (np.abs(other - order) > _PASSAGE), 2 * tag_count)
    return nearest


def describe(corpus: Corpus) -> Contexts:
    lower = [spelling.lower() for spelling in corpus.spellings]
    words, tags, sentence = encode(lower)[0][corpus.words], corpus.tags, corpus.sentence
    index = np.arange(len(corpus))
    opens = index == corpus.starts[sentence]
    shapes = 2 * encode(map(_shape, corpus.spellings))[0][corpus.words] + opens
    first = encode(word.partition(" ")[0] for word in lower)[0][corpus.words]
    last = encode(word.rpartition(" ")[2] for word in lower)[0][corpus.words]

    pairs = joint(words, tags)
    uses = np.bincount(words)[words]
    tokens = np.flatnonzero((np.bincount(pairs)[pairs] < uses) | (uses < _SETTLED))

    columns = {"w0": words, "s0": shapes, "first": first, "last": last, "chapter": index // _CHAPTER}
    columns |= {"passage": index // _PASSAGE, "overlap": (index + _PASSAGE // 2) // _PASSAGE}
    columns |= {"s1": neighbours(shapes, sentence, 1), "first1": neighbours(first, sentence, 1)}
    for distance in (-2, -1, 1, 2):
        columns[f"w{distance}"] = neighbours(words, sentence, distance)
        columns[f"t{distance}"] = neighbours(tags, sentence, distance)
    columns = {name: column[tokens] for name, column in columns.items()}

    templates = _TEMPLATES.split(",")
    shared = np.empty((len(tokens), len(templates)), np.int32)
    for number, template in enumerate(templates):
        codes = joint(*[columns[name] for name in template.split()])
        repeats = np.bincount(codes) > 1
        shared[:, number] = (np.cumsum(repeats) * repeats)[codes]
    tag_count = len(corpus.tag_names)
    nearest = np.stack([_nearest(words, tags, tag_count, step)[tokens] for step in (1, -1)], 1)
    return Contexts(tokens, tags[tokens], sentence[tokens], shared, nearest, tag_count)
