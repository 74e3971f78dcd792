"""Score a system's frames against gold ones. An argument is correct when its role and its whole span are."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from srl_neural.core.errors import SrlError
from srl_neural.core.roles import standard_role
from srl_neural.core.sentence import AnySpan, Frame, Sentence
from srl_neural.evaluation.scores import NOTHING, Counts, Scores

Place = tuple[int, int]
Piece = tuple[str, Place]
"""A role and a span, measured in letters."""

Filler = tuple[str, tuple[Place, ...]]
"""A role with its pieces: one, unless `C-` arguments continue it."""

_NO_LETTER = re.compile("[\\s\u0300-\u036f]")
_NO_LETTER_OR_JOINER = re.compile("[\\s_\u0300-\u036f]")


class FramePair(NamedTuple):
    """A gold frame and the system's frame for the same predicate."""

    gold: list[Piece]
    system: list[Piece]
    unknown: list[Place]
    predicted: bool  # whether the system has the predicate at all

    def is_unknown(self, *places: Place) -> bool:
        return any(_overlap(place, span) for span in self.unknown for place in places)


@lru_cache(maxsize=1024)
def _role(name: str) -> str:
    return standard_role(unicodedata.normalize("NFC", name))


class _Ruler:
    """Measures spans in letters, so that two files may space a text and compose its accents differently."""

    def __init__(self, text: str, skipped: re.Pattern[str], ignore_punctuation: bool) -> None:
        self.text, self.ignore_punctuation = text, ignore_punctuation
        self.skipped = [match.start() for match in skipped.finditer(text)]

    def _measure(self, start: int, end: int) -> Place:
        return start - bisect_left(self.skipped, start), end - bisect_left(self.skipped, end)

    def place(self, span: AnySpan) -> Place:
        return self._measure(span.start, span.end)

    def _argument_place(self, start: int, end: int) -> Place:
        if self.ignore_punctuation:
            while start < end and unicodedata.category(self.text[start])[0] in "PZ":
                start += 1
            while start < end and unicodedata.category(self.text[end - 1])[0] in "PZ":
                end -= 1
        return self._measure(start, end)

    def pieces(self, frame: Frame) -> list[Piece]:
        arguments = sorted(frame.arguments, key=attrgetter("start"))
        return [(_role(argument.role), self._argument_place(argument.start, argument.end)) for argument in arguments]


def _overlap(a: Place, b: Place) -> bool:
    return a[0] < b[1] and b[0] < a[1]


def _letters(text: str) -> str:
    return unicodedata.normalize("NFC", "".join(text.replace("_", " ").split()))


def _pairs(gold: Sentence, system: Sentence, ignore_punctuation: bool) -> Iterator[FramePair]:
    if gold.text == system.text:
        gold_ruler = ruler = _Ruler(gold.text, _NO_LETTER, ignore_punctuation)
    else:
        gold_ruler, ruler = (_Ruler(side.text, _NO_LETTER_OR_JOINER, ignore_punctuation) for side in (gold, system))
    unpaired = [(ruler.place(frame.predicate), frame) for frame in system.frames]
    for frame in gold.frames:
        predicate = gold_ruler.place(frame.predicate)
        twin = next((index for index, (place, _) in enumerate(unpaired) if _overlap(place, predicate)), None)
        pieces = [] if twin is None else ruler.pieces(unpaired.pop(twin)[1])
        yield FramePair(gold_ruler.pieces(frame), pieces, list(map(gold_ruler.place, frame.unknown)), twin is not None)


def paired_frames(
    gold: Sequence[Sentence], system: Sequence[Sentence], ignore_punctuation: bool | None
) -> Iterator[list[FramePair]]:
    """For each sentence, its gold frames, each with the first system frame whose predicate overlaps its own."""
    if len(gold) != len(system):
        raise SrlError(f"there are {len(gold):,} gold sentences but {len(system):,} predicted ones")
    for number, (ours, theirs) in enumerate(zip(gold, system, strict=True), 1):
        if ours.text != theirs.text and _letters(ours.text) != _letters(theirs.text):
            raise SrlError(
                f"sentence {number} is {ours.text[:60]!r} in the gold data but {theirs.text[:60]!r} predicted"
            )
        yield list(_pairs(ours, theirs, not ours.words if ignore_punctuation is None else ignore_punctuation))


def _fillers(pieces: Iterable[Piece]) -> list[Filler]:
    """As in CoNLL-2005, `C-X` joins the last X before it, or else is an X, and the verb is not an argument."""
    fillers: list[Filler] = []
    latest: dict[str, int] = {}
    for name, place in pieces:
        role = name.removeprefix("C-")
        if role != name and role in latest:
            fillers[latest[role]] = role, (*fillers[latest[role]][1], place)
        elif role != "V":
            latest[role] = len(fillers)
            fillers.append((role, (place,)))
    return fillers


def _paired_roles(pair: FramePair) -> Iterator[tuple[str, str]]:
    """The gold role and the system's role of each span that either has."""
    left, missed = _fillers(pair.system), []
    for filler in _fillers(pair.gold):
        if filler in left:
            left.remove(filler)
            yield filler[0], filler[0]
        else:
            missed.append(filler)
    for role, places in missed:
        twin = next((index for index, filler in enumerate(left) if filler[1] == places), None)
        yield role, NOTHING if twin is None else left.pop(twin)[0]
    for role, places in left:
        if not pair.is_unknown(*places):
            yield NOTHING, role


def score(gold: Sequence[Sentence], system: Sequence[Sentence], *, ignore_punctuation: bool | None = None) -> Scores:
    """Score two versions of the same sentences, in the same order.

    A gold frame that the system lacks has all its arguments missed. A system frame without a gold one lowers only the
    precision of predicates. A system argument over a span of unknown role is not counted. Punctuation at a span's
    edges is by default ignored only in gold sentences that are not divided into words.
    """
    scores, paired = Scores(), 0
    for pairs in paired_frames(gold, system, ignore_punctuation):
        roles = [both for pair in pairs for both in _paired_roles(pair)]
        scores.confusion.update(roles)
        correct = sum([ours == theirs for ours, theirs in roles])
        missed, spurious = sum([role == NOTHING for _, role in roles]), sum([role == NOTHING for role, _ in roles])
        scores.sentences.append(Counts(correct, len(roles) - missed, len(roles) - spurious))
        paired += sum([pair.predicted for pair in pairs])
    scores.predicates = Counts(paired, *(sum(len(sentence.frames) for sentence in side) for side in (system, gold)))
    return scores
