"""Text into tokens: syllables and punctuation, and whole numbers, URLs, emoticons and hyphenated names."""

import re
import unicodedata
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from srl_neural.core.errors import SrlError
from srl_neural.core.normalise import INVISIBLE, is_syllable, spelling
from srl_neural.core.sentence import Sentence

MAX_TOKENS = 100_000
"""Tokens in one sentence."""

_DOMAINS = "com|net|org|edu|gov|info|biz|vn|io|dev|app|xyz|asia|tv|uk|us|eu|jp|kr|cn|tw|sg|de|fr|ru"
_PATH = r"(?:[^\s<>\"“”`()\[\]]|\([^\s()]*+\))*(?<=[\w/=#)])"  # the punctuation after it is the sentence's
URL = (
    rf"(?i:[a-z][a-z\d+]{{1,15}}://|www\.|mailto:)(?=[\w/]){_PATH}"
    r"|\w[\w.+-]{0,63}+@[\w-]++(?:\.[\w-]++)++"
    # With no scheme, only a well-known ending or a path tells a host from two sentences with no space between them.
    rf"|(?:(?:[A-Za-z\d][A-Za-z\d-]{{0,62}}+\.){{1,6}}(?:{_DOMAINS}|{_DOMAINS.upper()}|[a-z]{{2,6}}(?=/\w))"
    rf"|localhost|\d{{1,3}}(?:\.\d{{1,3}}){{3}}(?=:\d|/[a-z]{{4}}))(?![\w\u0300-\u036f])(?::\d++)?(?:[/?#](?=\w){_PATH}|/)?"
)
EMOTICON = (
    r"[:;=]['-]?(?:\)++|\]{2,}+|\(++(?![\w+]))"  # but not the colon and bracket of `gồm:(a)`
    r"|(?:(?<!\d):-?(?:D++|[Ppv])|(?<!\S)(?::[3oO*|/>]|=D|;[DPp])|(?<!\w)T[_.]T|\^[_.-]?\^{1,9}+|-[_.]++-|>[_.]?<|@[_.]?@)"
    r"(?![\w\u0300-\u036f]|[.,:/]\w)"
    r"|(?<!\d)</?3++(?![\w%]|[.,]\d| (?:tuổi|năm|tháng|tuần|ngày|giờ|phút|lần|triệu|tỷ|[kcm]?[gm])\b)"
)
CITATION = r"\[(?:(?:(?i:ghi chú|chú thích) |\^)?\d{1,3}(?:[,–-] ?\d{1,3}){0,9}|[a-z]|cần [^\[\]\n]{1,20})\]"

_LETTERS = rf"[^\W_]++(?:[{INVISIBLE}]*+[\u0300-\u036f]++[^\W_]*+|[{INVISIBLE}]++[^\W_]++)*+"
_IN_NUMBER = r"(?<=\d)[.,:/-](?=\d)"  # 1.500,5 and 2/9/1945
_HYPHEN = "[-\u2010\u2011]"
_IN_NAME = rf"{_HYPHEN}|(?<=[A-ZĐ])&(?=[A-ZĐ])"  # Mercedes-Benz, AT&T
_DOCUMENT_NUMBER = (  # 12/2022/TT-BGTVT, 1420/CĐ-TTg, 229-CV/TW
    rf"\d++[a-zA-Z]?(?:/\d{{4}}/(?=[^\W\d]{{2,5}}(?:\d|{_HYPHEN}))|(?:/\d++|{_HYPHEN}[A-ZĐÐƉ]++)?/(?=[A-ZĐÐƉ]{{2}}))"
    rf"{_LETTERS}(?:(?:{_IN_NAME}|/(?=[A-ZĐÐƉ\d])){_LETTERS})*+"
)
_PUNCTUATION = rf"\.{{2,}}|[^\s_{INVISIBLE}](?:[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d[^\w\s])*+"  # or one emoji

# Most sentences hold no sign of a special token, and take the quicker pattern.
_PLAIN_TOKEN = re.compile(rf"({_LETTERS}(?:{_IN_NUMBER}{_LETTERS})*+|{_PUNCTUATION})")
_SIGN = re.compile(r"[-\u2010\u2011.:;=/&@^<>_\u200b](?:(?<=[<\u200b])|\S)")
_ANY_TOKEN = re.compile(
    rf"([^\W_]++(?= )|{URL}|{EMOTICON}|{_DOCUMENT_NUMBER}"
    rf"|{_LETTERS}(?:(?:{_IN_NUMBER}|{_IN_NAME}){_LETTERS})*+|{_PUNCTUATION})"
)
_COLON_IN_BRACKETS = re.compile(r"((?<![:;=(])\([^()]*\w)[:;](?=\)(?!\)))")  # `(như sau:)` does not smile
_JOINT = re.compile(f"({_HYPHEN}|\u200b+)")
_URL, _EMOTICON, _DOCUMENT = re.compile(URL), re.compile(EMOTICON), re.compile(_DOCUMENT_NUMBER)
_HYPHENATED_NAME = re.compile(rf"[^\W\d].*{_HYPHEN}[A-ZĐ\d].*|.*{_HYPHEN}[^\W\d]*[A-Z].*|\w+&\w+")
_WORD_BEFORE, _WORD_AFTER = re.compile(r"[\w\u0300-\u036f]+(?= \Z)"), re.compile(r" ([\w\u0300-\u036f]+)")


class Tokens(NamedTuple):
    texts: list[str]
    starts: list[int]
    ends: list[int]


def is_url(token: str) -> bool:
    """Whether a token is a URL or an e-mail address."""
    return not token.isalnum() and _URL.fullmatch(token) is not None


def is_emoticon(token: str) -> bool:
    """Whether a token is an emoticon or an emoji."""
    return (token[0] > "\u2500" and unicodedata.category(token[0]) == "So") or _EMOTICON.fullmatch(token) is not None


@lru_cache(maxsize=1 << 16)
def stands_alone(token: str) -> bool:
    """Whether a token is always a whole word: a URL, emoticon, document number, hyphenated name, bracket or `*`.

    The `Jong-un` of `Kim Jong-un` is not: with a lower-case second half, it may be part of a longer name.
    """
    if token.isalnum():
        return False
    named = len(token) < 100 and (_DOCUMENT.fullmatch(token) or _HYPHENATED_NAME.fullmatch(token))
    return bool(named) or token in '()[]{}"“”«»*`|' or is_url(token) or is_emoticon(token)


def _is_accented(text: str) -> bool:
    return not text.isascii() and is_syllable(text)


def _joins(parts: list[str], before: str, after: str) -> list[bool]:
    """For each hyphen between `parts`, whether it is inside a word and not a dash. The words around them are given."""
    if all(part.islower() for part in parts[1:]) and (
        len(parts) > 2 or (parts[0].istitle() and "".join(parts).isascii())
    ):
        return [True] * (len(parts) - 1)  # ki-lô-mét, Hang-seo
    vietnamese = [_is_accented(part) for part in parts]
    for edge, neighbour in ((0, before), (-1, after)):  # the `Nam` of `Việt Nam-EU`
        name = parts[edge].istitle() and neighbour.istitle() and is_syllable(parts[edge]) and _is_accented(neighbour)
        vietnamese[edge] |= name
    return [
        not (vietnamese[i] or vietnamese[i + 1] or (is_syllable(parts[i]) and is_syllable(parts[i + 1])))
        for i in range(len(parts) - 1)
    ]


def _parted(text: str, token: str, start: int) -> str:
    """`token` with a plain separator in place of each hyphen or zero-width space that stands between two words."""
    pieces = _JOINT.split(token)
    parts = pieces[::2]
    if len(parts) == 1 or not all(parts) or is_url(token) or is_emoticon(token) or _DOCUMENT.fullmatch(token):
        return token
    if "\u200b" in token:
        apart = any(map(_is_accented, parts)) or all(map(is_syllable, parts))
        return token.replace("\u200b", " ") if apart and not is_syllable(token) else token
    before, after = _WORD_BEFORE.search(text, max(start - 12, 0), start), _WORD_AFTER.match(text, start + len(token))
    joins = _joins(list(map(spelling, parts)), before[0] if before else "", after[1] if after else "")
    pieces[1::2] = ["-" if joined else "–" for joined in joins]
    return "".join(pieces)


def _cut(pattern: re.Pattern[str], text: str) -> Tokens:
    # Gaps and tokens alternate in `pieces`. This makes no object for each token that the collector must track.
    pieces = pattern.split(text, MAX_TOKENS + 1)
    if len(pieces) // 2 > MAX_TOKENS:
        raise SrlError(f"the sentence that starts {text[:30]!r} is longer than the limit of {MAX_TOKENS:,} syllables")
    edges = list(accumulate(map(len, pieces)))
    return Tokens(pieces[1::2], edges[:-1:2], edges[1::2])


def tokenise(text: str) -> Tokens:
    if not _SIGN.search(text):
        return _cut(_PLAIN_TOKEN, text)
    # Characters that only look like part of a special token are masked, one for one, so that offsets hold.
    masked = _COLON_IN_BRACKETS.sub(r"\1,", text) if ":)" in text or ";)" in text else text
    tokens = _cut(_ANY_TOKEN, masked)
    if _JOINT.search(text):
        pieces, end = [], 0
        for token, start in zip(tokens.texts, tokens.starts, strict=True):
            if not token.isalnum() and (parted := _parted(text, token, start)) != token:
                pieces += [masked[end:start], parted]
                end = start + len(token)
        if pieces:
            masked = "".join([*pieces, masked[end:]])
            tokens = _cut(_ANY_TOKEN, masked)
    if masked == text:
        return tokens
    return tokens._replace(texts=[text[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)])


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
