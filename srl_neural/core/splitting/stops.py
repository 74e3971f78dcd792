"""Where punctuation ends a sentence, or may."""

import re
from collections.abc import Iterator

from srl_neural.core.normalise import INVISIBLE
from srl_neural.core.splitting.classifier import Doubt
from srl_neural.core.splitting.shapes import ITEM_NUMBER, Body, Edge, first_shapes, last_shapes, shape
from srl_neural.core.tokens import CITATION, EMOTICON, URL

MAX_QUOTE = 400  # characters; a longer quotation is split like any other text

_EMOJI = "\u2600-\u27bf\U0001f300-\U0001faff"
# What follows a stop and still belongs to its sentence.
_TRAILER = (
    rf"(?:[\"’'`_~¹²³⁰-⁹\ufe0f{INVISIBLE}]|\*++(?!\w)|\s?(?:[”»)\]{_EMOJI}]|{CITATION}|{EMOTICON}|\|(?!\S))){{0,99}}+"
)
_INSIDE = f"{{0,{MAX_QUOTE}}}+"
# Every event starts with one of a few characters, which lets the regex engine skip all the others quickly.
_EVENT = re.compile(
    rf"[.!?…(“«\"{_EMOJI}](?:"
    rf"(?<=[.!?…])(?<!\d\.(?=\d))(?<!(?<!\w)!(?=\[))(?:\s?[.!?…])*+(?P<stop>){_TRAILER}"  # not 1.5 or ![image]
    rf"|(?<=[{_EMOJI}])(?P<emoji>){_TRAILER}"
    rf"|(?:(?<=\()[^()]{_INSIDE}\)|(?<=“)[^“”]{_INSIDE}”|(?<=«)[^«»]{_INSIDE}»"
    rf"|(?<![\w.!?]\")(?<=\")[^\"]{_INSIDE}\"(?!\w))(?:{CITATION})*+)"  # the `"` of 24" opens nothing
)
_URL_SIGN, _URL = re.compile(r"[.?!][^\W\d]|://"), re.compile(rf"(?<!\w)(?:{URL})")
_EMOTICON_SIGN = re.compile(r"[:;=<>^_@](?:\S|(?<=<))")
_EMOTICON = re.compile(rf"(?<![:;=(])\([^()]{_INSIDE}(?<=\w[:;])\)(?!\))|(?P<emoticon>{EMOTICON})")
_ENDING = re.compile(rf"[.!?…](?<![.!?…]{{2}})(?:\s?[.!?…])*+{_TRAILER}\Z")
_NEXT = re.compile(rf"([\s{INVISIBLE}]*+)[*_`~]{{0,3}}(.)", re.DOTALL)
_WORD = re.compile(r"(?!Net\b|Com\b)[\w\u0300-\u036f]{2,20}")  # not the endings of VB.Net and Booking.Com
_HEADING = r"(?:Điều|ĐIỀU|Chương|CHƯƠNG|Mục|Phần|Bước|Câu|Bài|Hình|Bảng)\s"
_ITEM = re.compile(
    rf"(?:\A|[.!?…:;][\"”)]?\s)[\s#*>{INVISIBLE}]*+(?:{_HEADING}\d{{1,3}}[a-zđ]?|(?:{_HEADING})?{ITEM_NUMBER})\s?\Z"
)
_ITEM_START = re.compile(rf"{ITEM_NUMBER}[.)]\s")
_ABBREVIATED = frozenset([Body.LOWER_LETTER, Body.UPPER_LETTER, Body.TITLE, Body.ABBREVIATION])
_NUMBERING = frozenset([Body.NUMBER, Body.LOWER_LETTER, Body.UPPER_LETTER, Body.UPPER_FOREIGN, Body.UPPER_SYLLABLE])
_CONTEXT = 60  # characters, enough for three words
_DOT, _GLUED_DOT, _SMILE = range(3)


def _masked(text: str) -> str:
    """`text` with the dots of URLs and the brackets of emoticons out of the way. Offsets hold."""
    if _URL_SIGN.search(text):
        text = _URL.sub(lambda url: "w" * len(url[0]), text)
    if _EMOTICON_SIGN.search(text):
        text = _EMOTICON.sub(lambda match: "☺" * len(match[0]) if match["emoticon"] else match[0], text)
    return text


def _body_before(text: str, dot: int) -> int:
    word = text[max(dot - 20, 0) : dot].rsplit(None, 1)
    found = shape(word[-1]) if word else None
    return found.body if found and found.right == Edge.NONE else Body.PUNCTUATION


def _numbers_item(text: str, dot: int, body: int) -> bool:
    return body in _NUMBERING and _ITEM.search(text, max(dot - 24, 0), dot) is not None


def _doubt(text: str, start: int, end: int, mark: int, cased: bool) -> Doubt:
    before = text[max(start - _CONTEXT, 0) : start]
    word, dot, rest = text[end : end + _CONTEXT].lstrip().partition(".")
    a, b, c = last_shapes(before)
    d, e, f = first_shapes(f"{word}{dot} {rest}")
    hint = 1 if "." in before[-3:] else 2 * before.endswith((" Q", " P"))  # v.v. and N.V.A.; a district or a ward
    features = (mark, cased, hint, a.body, b.body, b.right, c.body, c.left, d.left, d.body, d.right, e.body, e.right)
    return Doubt("stop", (a.key, b.key, c.key, d.key, e.key, f.key), d.capital, features)


def _dot_verdict(text: str, dot: int, spaced: bool, letter: str, body: int, cased: bool) -> Doubt | bool:
    """For a dot with nothing trailing it. `body` is of the word before it, and `letter` starts the next."""
    if spaced:
        return body not in _ABBREVIATED or _doubt(text, dot, dot + 1, _DOT, cased)
    word = _WORD.match(text, dot + 1)
    if word and body not in _ABBREVIATED and shape(word[0]).body == Body.TITLE_SYLLABLE:
        return True  # no file name or acronym goes on with a capitalised syllable
    return (letter.isalpha() or letter in '"“') and _doubt(text, dot, dot + 1, _GLUED_DOT, cased)


def _verdict(text: str, event: re.Match[str], cased: bool) -> Doubt | bool:
    start, end = event.span()
    following = _NEXT.match(text, end)
    if following is None or following[2] in ",;:.!?…" or text[start - 1 : start + 2] == "v.v":
        return False
    gap, letter = following.groups()
    opens = letter.isupper() or _ITEM_START.match(text, following.start(2)) is not None
    if event["emoji"] is not None:
        after_words = bool(text[max(start - 3, 0) : start].strip())
        return letter.isupper() and after_words and _doubt(text, start, end, _SMILE, cased)
    if event["stop"] is None:
        # A quotation that ends in a stop ends its sentence, unless the sentence plainly goes on.
        return (opens or letter in '"“«') and _ENDING.search(event[0]) is not None
    stop, quoted = text[start : event.end("stop")], text[event.end("stop")] in '"”’»)'
    if stop == ".":
        body = _body_before(text, start)
        if _numbers_item(text, start, body):
            return False
        if end > start + 1:
            return opens or not (letter.islower() and cased and (quoted or body in _ABBREVIATED))
        return _dot_verdict(text, start, bool(gap), letter, body, cased)
    if opens or not letter.isalnum() or (letter.isalpha() and not letter.islower()):
        return True
    return stop[-1] in "!?" and not (quoted and cased and letter.islower())


def stops(text: str) -> Iterator[tuple[int, Doubt | bool]]:
    """The offset after each stop, and whether a sentence ends there."""
    cased, text = not text.islower(), _masked(text)
    for event in _EVENT.finditer(text):
        if verdict := _verdict(text, event, cased):
            yield event.end(), verdict


def final_stop(line: str) -> str:
    """The stop that ends `line`, with what trails it. Empty if there is none, or only a doubtful dot."""
    ending = None if line[-1].isalpha() and line[-2:-1] != ":" else _ENDING.search(line, max(len(line) - _CONTEXT, 0))
    if ending is None:
        return ""
    if ending[0] == ".":
        body = _body_before(line, ending.start())
        if body in _ABBREVIATED or _numbers_item(line, ending.start(), body):
            return ""
    return ending[0]
