"""The features of the audit's tagger: the words and tags around a token, and how its word is tagged elsewhere."""

from typing import NamedTuple

import numpy as np

from srl_neural.audit.arrays import Codes, Reals, encode, joint, neighbours
from srl_neural.audit.corpus import Corpus

# A template is a conjunction. w, t and s are the word, tag and shape at an offset from the token; `first` and `last`
# are syllables. `passage`, `overlap` and `chapter` are blocks of the corpus: an article tends to use a word in one way.
_TEMPLATES = (
    "w0, w0 s0, s0, first s0, last s0, w0 s0 s1, w0 first1, s0 t-1 t1,"
    "w0 w-1, w0 w1, w0 w-2, w0 w2, w0 w-1 w1, w0 w-2 w-1, w0 w1 w2, w0 w-2 w-1 w1 w2,"
    "w0 t-1, w0 t1, w0 t-2, w0 t2, w0 t-1 t1, w0 t-2 t-1, w0 t1 t2,"
    "w0 w-1 t-1, w0 w1 t1, w0 w-1 t1, w0 t-1 w1,"
    "w-1, w1, w-2 w-1, w1 w2, w-1 t1, t-1 w1, t-1 t1, t-2 t-1, t1 t2, t-2 t-1 t1 t2,"
    "w0 passage, w0 overlap, w0 chapter, w0 w-1 chapter, w0 w1 chapter"
)
_PASSAGE, _CHAPTER = 1000, 8000  # tokens
_FREQUENT = 10  # the tagger skips a word that occurs this often, ignoring case, and always has the same tag


class Features(NamedTuple):
    """One row for each token that the tagger checks."""

    tokens: Codes  # [row]: the token's index in the corpus
    tags: Codes  # [row]: its annotated tag
    sentence: Codes  # [row]
    contexts: Codes  # [row, template]: a code from 1, or 0 if no other row has that context; template 0 is the word
    nearest: Codes  # [row, 2]: the tags of the word's previous and next occurrence, coded by `_nearest_tags`
    tag_count: int


def _shape(text: str) -> tuple[bool | int, ...]:
    digits = any(map(str.isdigit, text))
    return text[0].isupper(), text.isupper(), text.istitle(), digits, text.isalpha(), min(text.count(" "), 3)


def _nearest_tags(words: Codes, tags: Codes, tag_count: int, step: int) -> Codes:
    """The tag of each word's previous (`step` 1) or next (-1) occurrence.

    `tag_count` is added if that is more than a passage away, and `2 * tag_count` stands for no occurrence.
    """
    order = np.argsort(words, kind="stable")
    other = np.roll(order, step)
    exists = (words[other] == words[order]) & ((order - other) * step > 0)
    nearest = np.empty_like(tags)
    nearest[order] = np.where(exists, tags[other] + tag_count * (np.abs(other - order) > _PASSAGE), 2 * tag_count)
    return nearest


def extract_features(corpus: Corpus) -> Features:
    lower = [spelling.lower() for spelling in corpus.spellings]
    words, tags, sentence = encode(lower)[0][corpus.words], corpus.tags, corpus.sentence
    index = np.arange(len(corpus))
    initial = index == corpus.starts[sentence]
    shapes = 2 * encode(map(_shape, corpus.spellings))[0][corpus.words] + initial
    first = encode(word.partition(" ")[0] for word in lower)[0][corpus.words]
    last = encode(word.rpartition(" ")[2] for word in lower)[0][corpus.words]

    pairs = joint(words, tags)
    frequency = np.bincount(words)[words]
    tokens = np.flatnonzero((np.bincount(pairs)[pairs] < frequency) | (frequency < _FREQUENT))

    columns = {"w0": words, "s0": shapes, "first": first, "last": last, "chapter": index // _CHAPTER}
    columns |= {"passage": index // _PASSAGE, "overlap": (index + _PASSAGE // 2) // _PASSAGE}
    columns |= {"s1": neighbours(shapes, sentence, 1), "first1": neighbours(first, sentence, 1)}
    for distance in (-2, -1, 1, 2):
        columns[f"w{distance}"] = neighbours(words, sentence, distance)
        columns[f"t{distance}"] = neighbours(tags, sentence, distance)
    columns = {name: column[tokens] for name, column in columns.items()}

    templates = _TEMPLATES.split(",")
    contexts = np.empty((len(tokens), len(templates)), np.int32)
    for number, template in enumerate(templates):
        codes = joint(*[columns[name] for name in template.split()])
        repeats = np.bincount(codes) > 1
        contexts[:, number] = (np.cumsum(repeats) * repeats)[codes]
    tag_count = len(corpus.tag_names)
    nearest = np.stack([_nearest_tags(words, tags, tag_count, step)[tokens] for step in (1, -1)], 1)
    return Features(tokens, tags[tokens], sentence[tokens], contexts, nearest, tag_count)


def _leave_one_out_counts(features: Features, template: int, tags: Codes) -> tuple[Codes, Codes]:
    """How many other rows share a row's context: with each of `tags` [row, candidate], and with any tag [row]."""
    codes = features.contexts[:, template]
    keys = codes.astype(np.int64) * features.tag_count
    counts = np.bincount(keys + features.tags, minlength=keys.max() + features.tag_count)
    shared = codes > 0
    with_tag = counts[keys[:, None] + tags] - (tags == features.tags[:, None])
    return with_tag * shared[:, None], (np.bincount(codes)[codes] - 1) * shared


class CandidateFeatures:
    """The reranker's inputs for each candidate tag. They are built a batch at a time, as all would take gigabytes."""

    def __init__(self, features: Features, candidates: Codes, probabilities: Reals) -> None:
        self.features, self.candidates, self.probabilities = features, candidates, probabilities  # [row, candidate]
        templates = features.contexts.shape[1]
        counts = np.empty((templates, *candidates.shape), np.uint16)
        totals = np.empty((templates, len(candidates)), np.uint16)
        for template in range(templates):
            with_tag, total = _leave_one_out_counts(features, template, candidates)
            scale = total // 2**16 + 1  # to fit 16 bits
            counts[template], totals[template] = with_tag // scale[:, None], total // scale
        self.counts = counts.transpose(1, 2, 0).copy()  # [row, candidate, template]
        self.totals = totals.T.copy()  # [row, template]
        self.mean = np.zeros(1, np.float32)
        self.mean = self.inputs(np.arange(0, len(candidates), len(candidates) // 2000 + 1)).mean((0, 1))

    def inputs(self, rows: Codes) -> Reals:
        """[row, candidate, input], centred on the mean of a sample of the rows."""
        counts, totals = self.counts[rows].astype(np.float32), self.totals[rows, None].astype(np.float32)
        tags, linear = self.candidates[rows, :, None], self.probabilities[rows, :, None]
        nearest, tag_count = self.features.nearest[rows, None], self.features.tag_count
        parts = [np.log(counts + 1) / 3, np.log(totals - counts + 1) / 3, counts / (totals + 1)]
        parts += [np.log(linear) / 4, linear]
        flags = [nearest == tags, nearest == tags + tag_count, tags == np.arange(tag_count)]
        inputs: Reals = np.concatenate([*parts, *flags], 2, dtype=np.float32)
        inputs -= self.mean
        return inputs
