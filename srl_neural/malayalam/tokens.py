"""Running Malayalam text into sentences and written words."""

import re
from collections.abc import Iterable, Iterator

from srl_neural.core import splitting
from srl_neural.core.errors import SrlError
from srl_neural.core.sentence import Sentence, Span
from srl_neural.core.tokens import MAX_TOKENS, URL
from srl_neural.malayalam.spelling import INVISIBLE, any_spelling

# The names of the Latin letters, which spell initials and acronyms, then titles and units.
_ABBREVIATIONS = """
    എ ഏ ബി സി ഡി ഇ എഫ് ജി എച്ച് ഐ ജെ കെ എൽ എം എൻ ഒ ഓ പി ക്യു ആർ എസ് ടി റ്റി യു വി ഡബ്ല്യു എക്സ് വൈ ഇസഡ്
    ഡോ പ്രൊ പ്രൊഫ ശ്രീ അഡ്വ ഫാ റവ മി സെ കി മീ ച ക്രി മു വ ഉദാ രൂ നം ഗവ ജന ലഫ് കൊ
"""
# With the vowel signs of Malayalam and the other Indian scripts, which \w lacks.
_LETTER = f"[\\w\u0900-\u0963\u0966-\u0d7f\u0300-\u036f{INVISIBLE}]"
_ABBREVIATION = f"(?=[^\\s.]{{1,9}}\\.)(?:{'|'.join(map(any_spelling, _ABBREVIATIONS.split()))})\\."
_SUFFIX = "|".join(map(any_spelling, ["ൽ", "ലെ", "ലും", "ലാണ്", "ന്", "നു", "നും", "നാണ്", "ാം", "ആം", "ാമത്തെ", "കളിൽ"]))
# 1,500.5 stays whole, and so does a numeral with its suffix: 1964-ൽ, 1964 ൽ. No word starts with a vowel sign.
_INSIDE = rf"(?<=\d)[.,:/](?=\d)|[-–—'’ ]{{1,3}}(?=[ാ-്])|-|(?<=\d) ?-? ?(?=(?:{_SUFFIX})(?!{_LETTER}))"
_WORD = rf"{_LETTER}++(?:(?:{_INSIDE}){_LETTER}++)*+"
_TOKEN = re.compile(rf"[{INVISIBLE}]*+({URL}|(?:{_ABBREVIATION})++(?:{_WORD})?|{_WORD}|\.{{2,}}|\S)?")
# Stops that end no sentence: those of abbreviations, and those that the quotative എന്ന് follows.
_INNER_STOP = re.compile(f"(?<!{_LETTER})(?:{_ABBREVIATION})++|[?!](?=[\"”’']?\\s*+എന്ന(?:്|ു|ും)?(?!{_LETTER}))")
_MASK = str.maketrans(".?!", "___")
# The splitter needs only the shapes of words, and caches them, so it is quicker when all letters look alike.
_PLAIN = dict.fromkeys([*range(0x0D00, 0x0D64), *range(0x0D7A, 0x0D80)], "ക") | {ord("।"): "."}


def _masked(text: str) -> str:
    return _INNER_STOP.sub(lambda match: match[0].translate(_MASK), text).translate(_PLAIN)


def split_sentences(text: str | Iterable[str], line_breaks: splitting.LineBreaks = "auto") -> Iterator[Sentence]:
    """Yield the sentences of `text`, a string or its lines, in its own characters, each with its `offset`."""
    return splitting.SentenceSplitter(None, _masked)(text, line_breaks)


def tokenise(text: str) -> list[Span]:
    """The written words and the punctuation marks of a sentence, before any sandhi is undone."""
    tokens = [Span(match[1], *match.span(1)) for match in _TOKEN.finditer(text) if match[1]]
    if len(tokens) > MAX_TOKENS:
        raise SrlError(f"the sentence that starts {text[:30]!r} is longer than the limit of {MAX_TOKENS:,} words")
    return tokens
