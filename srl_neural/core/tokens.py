"""Syllables and punctuation marks, cut so that the spaces around a mark change nothing."""

import re
from itertools import accumulate
from typing import NamedTuple

from srl_neural.core.errors import SrlError
from srl_neural.core.sentence import Sentence

MAX_TOKENS = 100_000
"""Syllables and marks in one sentence."""

_SYLLABLE = r"[^\W_]++(?:[\u0300-\u036f\u00ad\u200c\u200d]++[^\W_]*+)*+"
_PLAIN = (
    rf"{_SYLLABLE}(?:(?<=\d)[.,:/-](?=\d){_SYLLABLE})*+"  # 1.500,5 and 2/9/1945 stay whole
    r"|\.{2,}"
    r"|[^\s_\u200b-\u200f\u2060\ufeff\u00ad](?:[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d\S)*+"  # a mark, or one emoji
)
URL = r"(?i:https?://|www\.)[^\s<>\"“”]*[\w/=#]|\w[\w.+-]{0,63}+@[\w-]++(?:\.[\w-]++)++"
_TOKEN = re.compile(f"({_PLAIN})")
_TOKEN_OR_URL = re.compile(f"({URL}|{_PLAIN})")
_URL_SIGN = re.compile(r"@|://|[wW]\.")


class Tokens(NamedTuple):
    texts: list[str]
    starts: list[int]
    ends: list[int]


def tokenise(text: str) -> Tokens:
    # Gaps and tokens alternate in `pieces`. This makes no object for each token that the collector must track.
    pieces = (_TOKEN_OR_URL if _URL_SIGN.search(text) else _TOKEN).split(text, MAX_TOKENS + 1)
    if len(pieces) // 2 > MAX_TOKENS:
        raise SrlError(f"the sentence that starts {text[:30]!r} is longer than the limit of {MAX_TOKENS:,} syllables")
    edges = list(accumulate(map(len, pieces)))
    return Tokens(pieces[1::2], edges[:-1:2], edges[1::2])


def word_tokens(sentence: Sentence) -> tuple[list[str], list[int]]:
    """The tokens of a segmented sentence, and the index of each word's first token."""
    tokens: list[str] = []
    firsts = []
    for word in sentence.words:
        firsts.append(len(tokens))
        if word.text.replace(" ", "").isalpha():
            tokens += word.text.split()
        else:
            tokens += tokenise(word.text).texts or [word.text]
    return tokens, firsts
