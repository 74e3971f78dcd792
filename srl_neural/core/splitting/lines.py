"""Where a line break ends a sentence, or may."""

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Literal

from srl_neural.core.normalise import INVISIBLE
from srl_neural.core.splitting.classifier import Doubt
from srl_neural.core.splitting.shapes import ABSENT, Edge, first_shapes, last_shapes
from srl_neural.core.splitting.stops import MAX_QUOTE, final_stop

LineBreaks = Literal["auto", "end", "wrap"]
"""A line break is judged by the words and the layout; or always ends a sentence; or is a space."""

_MARGIN = re.compile(rf"(?:[\s{INVISIBLE}]|>(?![\d_.<]))*+")  # `>` quotes a passage in Markdown and in e-mail
_NO_WIDTH = re.compile(f"[\u0300-\u036f{INVISIBLE}]")
_MARKUP = re.compile(
    r"(?P<fence>```(?!.*`)|~~~)|(?P<bullet>[•◦▪●‣]|\*\s(?!\*\s))"
    r"|#{1,6}\s|\|.*\|\Z|[-=*_|][-=*_|: ]{2,}+\Z|\*\*[^*]++\*\*:?\Z"  # a heading, a table's row, a rule, a bold line
)
_INNER_STOP = re.compile(r"[.!?]\s")
_LIST_MARKS = (Edge.ITEM, Edge.DASH)
_WIDTHS = (10, 16, 22, 28, 34, 42, 52, 64, 80, 100, 125, 160, 220)
_EXCESS = (-40, -25, -15, -9, -4, 0, 4, 9, 15, 25, 45, 90)  # per cent
_NARROWEST = 20  # characters in a wrapped line
_REMEMBERED = 8  # lines
_UNKNOWN, _FULL, _SHORT, _FINISHED = range(4)  # how a line ended


class _Layout:
    """The last few lines. In wrapped text each is full: the next line's first word would not have fitted on it."""

    def __init__(self, learned: bool) -> None:
        self.learned = learned
        self.widths: deque[int] = deque(maxlen=_REMEMBERED)
        self.line = ""  # the last one, if its sentence may go on
        self.first, self.last, self.has_stop = ABSENT, [ABSENT], False  # its first word, and its last three
        self.ending = _UNKNOWN  # of the line before that
        self.endings = 0  # of the last three lines that had no final stop, as digits in base 3
        self.since_stop = _REMEMBERED  # lines

    def add(self, line: str) -> Doubt | bool:
        """Whether a sentence ends before `line`."""
        visible = _NO_WIDTH.sub("", line).rstrip() or line
        width, has_stop = len(visible), _INNER_STOP.search(line) is not None
        (d, e, f), last = first_shapes(line), last_shapes(line)
        verdict: Doubt | bool = True
        if self.line:
            previous = self.widths[-1]
            reach = previous + 1 + len(visible.split(None, 1)[0])  # its width, had the next word been on it
            excess = 100 * reach // max(width, *self.widths) - 100
            if self.learned:
                a, b, c = self.last
                features = (
                    b.body, c.body, c.left, c.right, d.left, d.body, d.right, e.body,
                    self.first.left, self.first.body, last[-1].right, self.has_stop + 2 * has_stop,
                    bisect_left(_WIDTHS, previous),
                    bisect_left(_EXCESS, excess),
                    bisect_left(_EXCESS, 100 * reach // width - 100),
                    bisect_left(_EXCESS, 100 * previous // width - 100),
                    self.ending, self.endings, min(self.since_stop, 5), min(len(self.widths), 3),
                )  # fmt: skip
                verdict = Doubt("line", (a.key, b.key, c.key, d.key, e.key, f.key), d.capital, features)
            else:
                verdict = d.left in _LIST_MARKS or not self._looks_wrapped(line, width, excess)
            self.ending = _FULL if excess > -9 and previous > _NARROWEST else _SHORT
            self.endings = self.endings % 9 * 3 + self.ending
        self.widths.append(width)
        self.line, self.first, self.last, self.has_stop = line, d, last, has_stop
        self.since_stop = 0 if has_stop or line[-1] == "." else self.since_stop + 1
        return verdict

    def _looks_wrapped(self, line: str, width: int, excess: int) -> bool:
        """For a language that the classifier has not learned: the last line is full, and the text uses punctuation."""
        if self.line[-1] in ",;(“" or line[0] in ".,;)”" or line[0].islower():
            return True
        previous, punctuated = self.widths[-1], any(mark in line for mark in ".!?,")
        if 55 <= previous <= 100 and width <= previous + 15 and punctuated:  # the usual widths need less proof
            return True
        return _NARROWEST < previous <= 130 and excess >= 0 and (punctuated or self.since_stop < 3)

    def close(self, ending: int) -> None:
        self.line, self.ending = "", ending


def _is_open(text: str) -> bool:
    """Whether a bracket or a quotation is left open."""
    return text.count("(") > text.count(")") or text.count("“") > text.count("”") or text.count('"') % 2 == 1


def line_verdicts(lines: Iterable[str], mode: LineBreaks, learned: bool = True) -> Iterator[tuple[Doubt | bool, bool]]:
    """For each line: whether a sentence ends before it, and whether one ends after it whatever comes next."""
    layout, fenced, quoting = _Layout(learned), False, False
    recent = ""  # the text since a line last ended a sentence for certain
    for whole_line in lines:
        line = _MARGIN.sub("", whole_line, 1).rstrip()
        markup = _MARKUP.match(line)
        fenced ^= bool(markup and markup["fence"])
        if mode == "end" or fenced or not line or (markup and not markup["bullet"]):
            layout.close(_UNKNOWN)
            recent, quoting = "", False
            yield True, True
            continue
        verdict = layout.add(line)
        if markup:
            verdict = True
        elif recent and (quoting or (mode == "wrap" and layout.first.left not in _LIST_MARKS)):
            verdict = False
        recent, stop = f"{recent[-MAX_QUOTE:]} {line}", final_stop(line)
        # A line that ends in a stop is answered at once, unless it is wrapped and its stop may be an inner one.
        wrapped = bool(stop) and (mode == "wrap" or layout.ending == _FULL)
        quoting = wrapped and _is_open(recent)
        finished = bool(stop) and not quoting and (not wrapped or stop in (".", "?", "!"))
        if finished:
            layout.close(_FINISHED)
            recent = ""
        yield verdict, finished
