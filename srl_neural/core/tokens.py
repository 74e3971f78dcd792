"""Syllables and punctuation marks, cut so that the spaces around a mark change nothing."""

import re

from srl_neural.core.errors import SrlError
from srl_neural.core.sentence import Sentence, Span

MAX_TOKENS = 100_000
"""Syllables and marks in one sentence."""

_SYLLABLE = r"[^\W_]++(?:[\u0300-\u036f\u00ad\u200c\u200d]++[^\W_]*+)*+"
_PLAIN = (
    rf"{_SYLLABLE}(?:(?<=\d)[.,:/-](?=\d){_SYLLABLE})*+"  # 1.500,5 and 2/9/1945 stay whole
    r"|\.{2,}"
    r"|[^\s_\u200b-\u200f\u2060\ufeff\u00ad](?:[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d\S)*+"  # a mark, or one emoji
)
ADDRESS = r"(?i:https?://|www\.)[^\s<>\"“”]*[\w/=#]|\w[\w.+-]{0,63}+@[\w-]++(?:\.[\w-]++)++"
_TOKEN = re.compile(_PLAIN)
_TOKEN_OR_ADDRESS = re.compile(f"{ADDRESS}|{_PLAIN}")
_ADDRESS_SIGN = re.compile(r"@|://|[wW]\.")


def find_tokens(text: str) -> list[re.Match[str]]:
    tokens = list((_TOKEN_OR_ADDRESS if _ADDRESS_SIGN.search(text) else _TOKEN).finditer(text))
    if len(tokens) > MAX_TOKENS:
        raise SrlError(f"the sentence that starts {text[:30]!r} is longer than the limit of {MAX_TOKENS:,} syllables")
    return tokens


def tokenise(text: str) -> list[Span]:
    return [Span(token[0], *token.span()) for token in find_tokens(text)]


def word_tokens(sentence: Sentence) -> tuple[list[str], list[int]]:
    """The tokens of a segmented sentence, and the index of each word's first token."""
    tokens: list[str] = []
    firsts = []
    for word in sentence.words:
        firsts.append(len(tokens))
        if word.text.replace(" ", "").isalpha():
            tokens += word.text.split()
        else:
            tokens += _TOKEN_OR_ADDRESS.findall(word.text) or [word.text]
    return tokens, firsts
