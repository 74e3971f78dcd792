"""Training sentences as people type them. Every change keeps the syllables in order, so the labels carry over."""

import random
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, chain
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from srl_neural.core.labels import PUNCT, WORD_TAGS
from srl_neural.core.normalise import bare_letters
from srl_neural.core.settings import Section
from srl_neural.training.recipes.text.examples import IGNORED, Example, Target, well_formed

Share = Annotated[float, Field(ge=0, le=1)]

_PUNCT = WORD_TAGS.index(PUNCT)
TEEN_SPELLINGS = {
    word: variants.split()
    for word, variants in {
        "không": "k k ko ko ko kh hok hông khong kg hk hem", "được": "dc đc dc đc dk đk", "gì": "j ji zì gi",
        "rồi": "r rùi ròi roi", "với": "vs", "mình": "mk mik m mjnh", "tôi": "t tui toy", "tao": "t", "mày": "m",
        "em": "e", "anh": "a", "chị": "c cj", "bạn": "b bn", "người": "ng ngừi", "vậy": "v z vậy zậy zị", "giờ": "h",
        "trước": "trc", "nhưng": "nhg nhưg", "cũng": "cx cg cũg", "biết": "bít bik bit", "quá": "wá qá wa",
        "thích": "thik", "yêu": "iu", "nhiều": "nhìu", "thôi": "thui", "luôn": "lun", "muốn": "mún", "phải": "fải pải",
        "làm": "lm", "nói": "ns", "mới": "ms", "chưa": "chx", "đang": "đg đag", "đi": "ik", "à": "ah ak", "ạ": "ah ak",
        "nhé": "nhá nhe nha nhen", "này": "nè", "thế": "tke", "trong": "trog", "lắm": "lém", "về": "zề", "vào": "vô zô",
    }.items()
}  # fmt: skip
# Sounds that dialects merge, and letters that phone typists swap.
_TEEN_LETTERS = (("ph", "f"), ("qu", "w"), ("gi", "j"), ("ng", "g"), ("ch", "tr"), ("tr", "ch"), ("s", "x"), ("x", "s"),
                 ("l", "n"), ("i", "j"), ("v", "z"), ("d", "z"), ("iê", "i"), ("c", "k"), ("đ", "d"))  # fmt: skip
_ITEM_MARKS = ("1 .", "2 .", "3 .", "12 .", "1 )", "2 )", "a )", "b )", "c )", "đ )", "a .", "( 1 )", "( a )", "1.1 .",
               "2.3", "1 /", "II .", "-", "-", "+", "*", "•", "#", "# #", ">")  # fmt: skip
_ASIDES = ("😀", "😍", "😂", "😢", "👍", "❤", ":)", ":))", "=))", ":(", ":D", "<3", "^^", "[ 1 ]", "[ 12 ]")
_EMPHASIS = ("*", "* *", "* *", "`", "~ ~")
_LONGEST_JOINED = 60  # words


class Noise(Section):
    """The share of the sentences that get each change in an epoch."""

    no_accents: Share = 0
    some_accents: Share = 0
    lower_case: Share = 0
    no_punctuation: Share = 0  # mostly in lower case too
    run_together: Share = 0  # with the next sentence
    teen_spelling: Share = 0  # and typing slips
    markup: Share = 0  # an item number, Markdown emphasis, an emoticon or a citation


def _slip(token: str, rng: random.Random) -> str:
    at = rng.randrange(len(token) - 1)
    tone, other_tone = rng.sample("\u0300\u0301\u0303\u0309\u0323", 2)
    options = [
        token[:at] + token[at + 1 :],
        token[:at] + token[at + 1] + token[at] + token[at + 2 :],
        token + token[-1] * rng.randint(1, 3),
        unicodedata.normalize("NFC", unicodedata.normalize("NFD", token).replace(tone, other_tone)),
        *(token.replace(old, new, 1) for old, new in _TEEN_LETTERS if old in token),
    ]
    return rng.choice(options)


def _teen(token: str, rng: random.Random) -> str:
    if variants := TEEN_SPELLINGS.get(token.lower()):
        return rng.choice(variants) if rng.random() < 0.6 else token
    return _slip(token, rng) if len(token) > 2 and token.isalpha() and rng.random() < 0.05 else token


def _outside(tags: NDArray[Any], count: int) -> NDArray[Any]:
    """`count` words that are in no argument, in the form of `tags`."""
    rows = np.zeros((count, *tags.shape[1:]), tags.dtype)
    if tags.ndim == 2:
        rows[:, 0] = 1
    return rows


def _rearranged(example: Example, words: Sequence[int | str], roles: int) -> Example:
    """The example with only these of its words, and with each string as a new word of one token."""
    added = np.array([isinstance(word, str) for word in words])
    # A new word takes its labels from the next old one: it is inside an argument only if that word continues one.
    source = np.array([len(example.firsts) if isinstance(word, str) else word for word in words])
    source = np.minimum.accumulate(source[::-1])[::-1]
    edges = [*example.firsts.tolist(), len(example.tokens)]
    pieces = [[-1] if isinstance(word, str) else range(edges[word], edges[word + 1]) for word in words]
    rows = np.fromiter(chain.from_iterable(pieces), np.int64)
    new = (word for word in words if isinstance(word, str))
    places = {word: place for place, word in enumerate(words)}

    def moved(tags: NDArray[Any], count: int) -> NDArray[Any]:
        tags = np.concatenate([tags, _outside(tags, 1)])[source]
        if tags.ndim == 1:
            tags[added & (tags <= count)] = 0
        else:
            tags[added, 0] += tags[added, 1 : 1 + count].sum(1)
            tags[added, 1 : 1 + count] = 0
        return well_formed(tags, count)

    def per_token(values: NDArray[Any], fill: int) -> NDArray[Any]:
        values = values[rows]
        values[rows < 0] = fill
        return values

    return Example(
        [next(new) if row < 0 else example.tokens[row] for row in rows.tolist()],
        np.array([0, *accumulate(map(len, pieces[:-1]))]),
        np.where(
            added, [IGNORED if str(w)[0].isalnum() else _PUNCT for w in words], np.append(example.tags, 0)[source]
        ),
        per_token(example.start_weights, 1),
        None if example.predicate_tags is None else moved(example.predicate_tags, 1),
        roles=[
            Target(places[first], places[last - 1] + 1, moved(tags, roles))
            for first, last, tags in example.roles
            if first in places and last - 1 in places
        ],
        vectors=None if example.vectors is None else per_token(example.vectors, 0),
    )


def _joined(left: Example, right: Example) -> Example:
    assert left.predicate_tags is not None and right.predicate_tags is not None
    before, after = len(left.firsts), len(right.firsts)
    roles = [Target(a, b, np.concatenate([tags, _outside(tags, after)])) for a, b, tags in left.roles]
    roles += [Target(a + before, b + before, np.concatenate([_outside(t, before), t])) for a, b, t in right.roles]
    return Example(
        left.tokens + right.tokens,
        np.concatenate([left.firsts, right.firsts + len(left.tokens)]),
        np.concatenate([left.tags, right.tags]),
        np.concatenate([left.start_weights, right.start_weights]),
        np.concatenate([left.predicate_tags, right.predicate_tags]),
        roles=roles,
        vectors=None if left.vectors is None or right.vectors is None else np.vstack([left.vectors, right.vectors]),
    )


def _spoken_words(example: Example) -> list[int]:
    edges = [*example.firsts.tolist(), len(example.tokens)]
    return [
        word
        for word, first in enumerate(edges[:-1])
        if edges[word + 1] - first > 1 or example.tokens[first][0].isalnum() or example.tokens[first] == "%"
    ]


def _with_markup(words: list[int | str], rng: random.Random) -> list[int | str]:
    choice = rng.random()
    if choice < 0.45:
        return [*rng.choice(_ITEM_MARKS).split(), *words]
    if choice < 0.7:
        at = len(words) if rng.random() < 0.8 else rng.randint(1, len(words))
        return [*words[:at], *rng.choice(_ASIDES).split(), *words[at:]]
    for _ in range(rng.randint(1, 2)):
        first = rng.choice([0, *range(len(words))])
        last, marks = first + rng.randint(1, 3), rng.choice(_EMPHASIS).split()
        words = [*words[:first], *marks, *words[first:last], *marks, *words[last:]]
    return words


def _respelled(tokens: list[str], noise: Noise, lower: bool, rng: random.Random) -> list[str]:
    if rng.random() < noise.teen_spelling:
        tokens = [_teen(token, rng) for token in tokens]
    accents = rng.random()
    if accents < noise.no_accents:
        tokens, lower = list(map(bare_letters, tokens)), lower or rng.random() < 0.3
    elif accents < noise.no_accents + noise.some_accents:
        share = rng.uniform(0.1, 0.7)
        tokens = [bare_letters(token) if rng.random() < share else token for token in tokens]
    return [token.lower() for token in tokens] if lower or rng.random() < noise.lower_case else tokens


def as_typed(examples: Sequence[Example], noise: Noise, roles: int, rng: random.Random) -> list[Example]:
    """One epoch's version of `examples`, whose tags are over this many `roles`."""
    typed = []
    waiting = list(examples)
    rng.shuffle(waiting)
    while waiting:
        example = waiting.pop()
        joined = bool(waiting) and rng.random() < noise.run_together and _can_join(example, waiting[-1])
        if joined:
            if (spoken := _spoken_words(example)) and rng.random() < 0.8:  # the stop between them is left out
                example = _rearranged(example, [*range(spoken[-1] + 1), *[","] * (rng.random() < 0.3)], roles)
            example = _joined(example, waiting.pop())
        unpunctuated = rng.random() < (0.5 if joined else noise.no_punctuation)
        original: list[int | str] = list(range(len(example.firsts)))
        words: list[int | str] = [*_spoken_words(example)] if unpunctuated else []
        words = words or original
        if rng.random() < noise.markup:
            words = _with_markup(words, rng)
        if words != original:
            example = _rearranged(example, words, roles)
        tokens = _respelled(example.tokens, noise, unpunctuated and rng.random() < 0.8, rng)
        typed.append(replace(example, tokens=tokens))
    return typed


def _can_join(left: Example, right: Example) -> bool:
    labelled = left.predicate_tags is not None and right.predicate_tags is not None
    return labelled and len(left.firsts) + len(right.firsts) <= _LONGEST_JOINED
