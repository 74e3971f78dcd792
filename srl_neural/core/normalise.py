"""The one spelling under which models and corpora compare Vietnamese text."""

import re
import unicodedata
from functools import lru_cache

_MARKS = str.maketrans(
    dict.fromkeys("“”„‟«»‘’'`", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("[{", "(")
    | dict.fromkeys("]}", ")")
    | dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff\u00ad\ufe0f")
    | {"_": " ", "Ð": "Đ", "ð": "đ"}  # old keyboards type the Icelandic eth for đ
)
_ESCAPES = {"LBKT": "(", "RBKT": ")", "-LRB-": "(", "-RRB-": ")"}
_TONE = "[\u0300\u0301\u0303\u0309\u0323]"
# In a final oa, oe or uy the tone is written on either vowel; it goes on the first (hòa), except after q.
_LATE_TONE = re.compile(f"(o(?=[ae])|(?<!q)u(?=y))(.)({_TONE})(?![\\w\u0300-\u036f])", re.IGNORECASE)
_EARLY_TONE = re.compile(f"(o(?={_TONE}[ae]\\w)|u(?={_TONE}y\\w)|(?<=q)u(?={_TONE}y))(.)(.)", re.IGNORECASE)
_ACCENTS = str.maketrans("đĐ", "dD", "\u0300\u0301\u0302\u0303\u0306\u0309\u031b\u0323")
_DOTS = re.compile(r"\.{2,}")


def unescape(word: str) -> str:
    """Turn a treebank's name for a bracket back into the bracket."""
    return _ESCAPES.get(word, word)


@lru_cache(maxsize=1 << 16)
def spelling(word: str) -> str:
    """A word with composed accents, one tone placement and plain punctuation. Case is kept."""
    text = unicodedata.normalize("NFKD", unescape(word)).translate(_MARKS)
    text = _EARLY_TONE.sub(r"\1\3\2", _LATE_TONE.sub(r"\1\3\2", text))
    return " ".join(unicodedata.normalize("NFC", _DOTS.sub("...", text)).split()) or word


@lru_cache(maxsize=1 << 16)
def normalise(word: str) -> str:
    """The lower-case `spelling` of a word, with single spaces between its syllables."""
    return spelling(word).lower()


@lru_cache(maxsize=1 << 16)
def bare_letters(text: str) -> str:
    """`text` as it is typed without accents: `Đường` becomes `Duong`."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", text).translate(_ACCENTS)) or text


def text_key(text: str) -> str:
    """The letters and digits of a text alone, to find one sentence in corpora that space and segment it differently."""
    return "".join(filter(str.isalnum, "".join(map(normalise, text.split()))))
