"""The one spelling under which models and corpora compare Vietnamese text."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufeff"
"""Soft hyphens, zero-width characters and direction marks, which text copied from web pages is full of."""

_PLAIN = str.maketrans(
    dict.fromkeys("“”„‟«»‘’'`", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("[{", "(")
    | dict.fromkeys("]}", ")")
    | dict.fromkeys(f"{INVISIBLE}\ufe0f")
    | dict.fromkeys("\u00d0\u0189\u018a", "Đ")  # look-alikes: the Icelandic eth, and African letters
    | dict.fromkeys("\u00f0\u0256\u0257\u1d06", "đ")
    | {"_": " "}
)
_ESCAPES = {"LBKT": "(", "RBKT": ")", "-LRB-": "(", "-RRB-": ")"}
_TONE = "[\u0300\u0301\u0303\u0309\u0323]"
# In a final oa, oe or uy the tone is written on either vowel; it goes on the first (hòa), except after q.
_LATE_TONE = re.compile(f"(o(?=[ae])|(?<!q)u(?=y))(.)({_TONE})(?![\\w\u0300-\u036f])", re.IGNORECASE)
_EARLY_TONE = re.compile(f"(o(?={_TONE}[ae]\\w)|u(?={_TONE}y\\w)|(?<=q)u(?={_TONE}y))(.)(.)", re.IGNORECASE)
_ACCENTS = str.maketrans("đĐ", "dD", "\u0300\u0301\u0302\u0303\u0306\u0309\u031b\u0323")
_DOTS = re.compile(r"\.{2,}")
_MARK_RUN = re.compile(r"([^\w\s]{30})[^\w\s]+")
_SYLLABLE = re.compile(
    "(?:ngh?|[cgknpt]h|gi|qu|tr|[bcdghklmnprstvx])?"
    "(?:uy[aeu]|oa[iy]|oeo|uay|uo[iu]|[iy]eu|a[iouy]?|e[ou]?|i[aeu]?|o[aei]?|u[aeiouy]?|ye?)"
    "(?:ng|nh|ch|[cmnpt])?"
)


def _decomposed(form: Literal["NFD", "NFKD"], text: str) -> str:
    """Sorting a run of combining marks takes quadratic time, so only 30 count, as in Unicode's stream-safe text."""
    return unicodedata.normalize(form, _MARK_RUN.sub(r"\1", text) if len(text) > 30 else text)


def unescape(word: str) -> str:
    """Turn a treebank's name for a bracket back into the bracket."""
    return _ESCAPES.get(word, word)


@lru_cache(maxsize=1 << 16)
def spelling(word: str) -> str:
    """A word with composed accents, one tone placement and plain punctuation. Case is kept."""
    text = _decomposed("NFKD", unescape(word)).translate(_PLAIN)
    text = _EARLY_TONE.sub(r"\1\3\2", _LATE_TONE.sub(r"\1\3\2", text))
    return " ".join(unicodedata.normalize("NFC", _DOTS.sub("...", text)).split()) or word


@lru_cache(maxsize=1 << 16)
def normalise(word: str) -> str:
    """The lower-case `spelling` of a word, with single spaces between its syllables."""
    return spelling(word).lower()


@lru_cache(maxsize=1 << 16)
def bare_letters(text: str) -> str:
    """`text` as it is typed without accents: `Đường` becomes `Duong`."""
    return unicodedata.normalize("NFC", _decomposed("NFD", text).translate(_ACCENTS)) or text


def is_syllable(text: str) -> bool:
    """Whether `text` is spelled like one Vietnamese syllable, with or without its accents."""
    return _SYLLABLE.fullmatch(bare_letters(normalise(text))) is not None


def text_key(text: str) -> str:
    """The letters and digits of a text alone, to find one sentence in corpora that space and segment it differently."""
    return "".join(filter(str.isalnum, "".join(map(normalise, text.split()))))
