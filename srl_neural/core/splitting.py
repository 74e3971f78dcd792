"""Running Vietnamese text into sentences."""

import re
from collections.abc import Iterable, Iterator

from srl_neural.core.normalise import normalise
from srl_neural.core.sentence import Sentence
from srl_neural.core.tokens import URL

_ABBREVIATIONS = frozenset(
    "tp tx tt ts gs pgs ths th tskh bs ks ls kts ds cn nxb nsnd nsưt tr đh bt mr mrs ms dr st jr prof vs".split()  # noqa: SIM905
)
# Words that start sentences but not names: after one of them, the dot of an abbreviation is a full stop too.
_OPENERS = frozenset(
    "nó họ tôi chúng ông bà đây đó nhưng tuy sau khi vì nếu các những một theo trong tại năm điều việc".split()  # noqa: SIM905
)
_MAX_QUOTE = 400  # characters; a longer quotation is split like any other text
_CLOSERS = "\"”’'»)]"
_EMOJI = "\u2600-\u27bf\U0001f300-\U0001faff\ufe0f\u200d"
_ENCLOSED = "|".join(f"{a}[^{a}{b}]{{0,{_MAX_QUOTE}}}+{b}" for a, b in ('""', "“”", "«»", (r"\(", r"\)")))
_STOPS = rf"(?P<enclosed>{_ENCLOSED})|(?P<stop>[.!?…](?:\s?[.!?…])*+)(?:[\"’']|\s?[”»)\]{_EMOJI}])*+"
_EVENT = re.compile(_STOPS)
_EVENT_OR_URL = re.compile(rf"(?<!\w)(?:{URL})|{_STOPS}")
_BEFORE = re.compile(r"(\d\s?)?(?<![^\W\d])([\w\u0300-\u036f]+)\s?\Z")
_AFTER = re.compile(r"(\s*+)([\w\u0300-\u036f]{1,20}|.)", re.DOTALL)
_LIST_NUMBER = re.compile(r"\s*(?:\d{1,2}(?:\.\d{1,2})*|[IVX]{1,4}|[a-zđ])\s?")
_ENDED = re.compile(rf"[.!?…][\s{re.escape(_CLOSERS)}{_EMOJI}]*\Z")
_BULLET = re.compile(r"[-–•*+]\s|\w{1,2}[.)]\s")
_CONTENT = re.compile(r"[^\s\ufeff\u200b](?:.*[^\s\ufeff\u200b])?", re.DOTALL)
_WRAPPED_WIDTHS = range(55, 101)


def _dot_ends(text: str, start: int, dot: int, gap: str, following: str) -> bool:
    """Whether a lone dot is a full stop, and not part of an abbreviation, a number or a name."""
    if dot - start < 12 and _LIST_NUMBER.fullmatch(text, start, dot):
        return False
    before = _BEFORE.search(text, max(start, dot - 16), dot)
    if before is None:
        return True
    word = normalise(before[2])
    initial = len(word) == 1 and (word.isascii() or word == "đ") and word.isalpha() and not before[1]
    if initial and text[max(dot - 3, 0) : dot] == "v.v":
        return following[0].isupper()
    if initial or word in _ABBREVIATIONS:
        return following[0].isupper() and normalise(following) in _OPENERS
    return bool(gap) or (following.istitle() and following[0].isalpha() and not before[2].isupper())


def _ends(text: str, start: int, event: re.Match[str], cased: bool) -> bool:
    after = _AFTER.match(text, event.end())
    if after is None or after[2] in ",;:":
        return False
    gap, following = after.groups()
    if event["enclosed"]:
        # A quotation that ends in a stop ends its sentence, unless the sentence plainly goes on.
        return bool(_ENDED.search(event[0][-6:])) and (following[0].isupper() or following in '"“«')
    if not event["stop"]:
        return False
    if event[0] == ".":
        return _dot_ends(text, start, event.start(), gap, following)
    if following[0].islower():
        return event["stop"][-1] in "!?" and (not cased or event[0] == event["stop"])
    return not following[0].isdigit() or event["stop"][-1] not in ".…"


def _split_block(text: str, offset: int) -> Iterator[Sentence]:
    cuts = [0]
    cased = not text.islower()
    for event in (_EVENT_OR_URL if "@" in text or "/" in text or "www" in text else _EVENT).finditer(text):
        if _ends(text, cuts[-1], event, cased):
            cuts.append(event.end())
    for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True):
        if content := _CONTENT.search(text, start, end):
            yield Sentence(content[0], offset=offset + content.start())


def _continues(block: list[str], line: str) -> bool:
    """Whether `line` goes on with a sentence that was wrapped, rather than following a heading or list item."""
    previous, line = block[-1].strip(), line.strip()
    if not line or _BULLET.match(line):
        return False
    if previous[-1] in ",;(“" or line[0] in ".,;)”" or (line[0].islower() and not block[0].islower()):
        return True
    if line[0].isupper() and (block[0].islower() or normalise(line.split(maxsplit=1)[0]) in _OPENERS):
        return False
    filled = len(previous) in _WRAPPED_WIDTHS and len(line) <= len(previous) + 15
    return filled and any(stop in line for stop in ".!?,")


def _finished(line: str) -> bool:
    line = line.rstrip()
    ended = _ENDED.search(line, max(len(line) - 12, 0))
    return not line or (ended is not None and (ended[0] != "." or _dot_ends(line, 0, ended.start(), " ", "x")))


def blocks(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Group lines into stretches that no sentence crosses, each with its offset, as soon as each is complete."""
    block: list[str] = []
    start = end = 0
    for line in lines:
        if block and not _continues(block, line):
            yield start, "".join(block)
            block, start = [], end
        block.append(line)
        end += len(line)
        if _finished(line):
            yield start, "".join(block)
            block, start = [], end
    if block:
        yield start, "".join(block)


def split_sentences(text: str) -> Iterator[Sentence]:
    """Yield the sentences of `text` in its own characters, each with its `offset`."""
    for offset, block in blocks(text.splitlines(keepends=True)):
        yield from _split_block(block, offset)
