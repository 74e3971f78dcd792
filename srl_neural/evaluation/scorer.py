"""Score a system's frames against gold ones. An argument is right when its role and its whole span are."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from srl_neural.core.errors import SrlError
from srl_neural.core.sentence import AnySpan, Frame, Sentence
from srl_neural.evaluation.scores import NOTHING, Counts, Scores, total

Place = tuple[int, int]
Filler = tuple[str, tuple[Place, ...]]
"""A role with its pieces: one, unless `C-` arguments continue it."""


class _Ruler:
    """Measures spans in letters, so that two files may space a text and compose its accents differently."""

    def __init__(self, text: str, ignore_punctuation: bool) -> None:
        self.text, self.ignore_punctuation = text, ignore_punctuation
        self.letters = [0, *accumulate(not (c.isspace() or "\u0300" <= c <= "\u036f") for c in text)]

    def place(self, span: AnySpan) -> Place:
        return self.letters[span.start], self.letters[span.end]

    def argument_place(self, span: AnySpan) -> Place:
        if not self.ignore_punctuation:
            return self.place(span)
        kept = [i for i in range(span.start, span.end) if unicodedata.category(self.text[i])[0] not in "PZ"]
        return (self.letters[kept[0]], self.letters[kept[-1] + 1]) if kept else (self.letters[span.end],) * 2

    def fillers(self, frame: Frame) -> list[Filler]:
        """As in CoNLL-2005, `C-X` joins the last X before it, or else is an X, and the verb is not an argument."""
        found: list[tuple[str, list[Place]]] = []
        latest: dict[str, list[Place]] = {}
        for argument in sorted(frame.arguments, key=lambda argument: argument.start):
            role = argument.role.removeprefix("C-")
            if role == argument.role or role not in latest:
                latest[role] = []
                found.append((role, latest[role]))
            latest[role].append(self.argument_place(argument))
        return [(role, tuple(places)) for role, places in found if role != "V"]


def _overlap(a: Place, b: Place) -> bool:
    return a[0] < b[1] and b[0] < a[1]


def _pair_roles(
    gold: Iterable[Filler], system: Iterable[Filler], unknown: Sequence[Place]
) -> Iterator[tuple[str, str]]:
    """The gold role and the system's role of each span that either has."""
    left, missed = list(system), []
    for filler in gold:
        if filler in left:
            left.remove(filler)
            yield filler[0], filler[0]
        else:
            missed.append(filler)
    for role, places in missed:
        twin = next((index for index, filler in enumerate(left) if filler[1] == places), None)
        yield role, NOTHING if twin is None else left.pop(twin)[0]
    for role, places in left:
        if not any(_overlap(place, stretch) for place in places for stretch in unknown):
            yield NOTHING, role


def _add_sentence(scores: Scores, gold: Sentence, system: Sentence, ignore_punctuation: bool) -> None:
    gold_ruler = _Ruler(gold.text, ignore_punctuation)
    ruler = gold_ruler if system.text == gold.text else _Ruler(system.text, ignore_punctuation)
    unpaired = [(ruler.place(frame.predicate), frame) for frame in system.frames]
    pairs: list[tuple[str, str]] = []
    for frame in gold.frames:
        wanted = gold_ruler.place(frame.predicate)
        twin = next((index for index, (place, _) in enumerate(unpaired) if _overlap(place, wanted)), None)
        given = [] if twin is None else ruler.fillers(unpaired.pop(twin)[1])
        pairs += _pair_roles(gold_ruler.fillers(frame), given, [gold_ruler.place(span) for span in frame.unknown])
    scores.confusion.update(pairs)
    scores.sentences.append(total(Counts(int(a == b), int(b != NOTHING), int(a != NOTHING)) for a, b in pairs))
    paired = len(system.frames) - len(unpaired)
    scores.predicates = total([scores.predicates, Counts(paired, len(system.frames), len(gold.frames))])


def _letters(text: str) -> str:
    return unicodedata.normalize("NFC", "".join(text.split()))


def score(gold: Sequence[Sentence], system: Sequence[Sentence], *, ignore_punctuation: bool | None = None) -> Scores:
    """Score two versions of the same sentences, in the same order.

    Each gold frame is paired with the first system frame whose predicate overlaps its own. With none, its arguments
    are missed. A system frame without a gold one lowers only the precision of predicates. A system argument over a
    stretch of unknown role is not counted. Punctuation at a span's edges is by default ignored only in gold sentences
    that are not divided into words.
    """
    if len(gold) != len(system):
        raise SrlError(f"there are {len(gold):,} gold sentences but {len(system):,} predicted ones")
    scores = Scores()
    for number, (wanted, given) in enumerate(zip(gold, system, strict=True), 1):
        if wanted.text != given.text and _letters(wanted.text) != _letters(given.text):
            raise SrlError(
                f"sentence {number} is {wanted.text[:60]!r} in the gold data but {given.text[:60]!r} predicted"
            )
        _add_sentence(scores, wanted, given, not wanted.words if ignore_punctuation is None else ignore_punctuation)
    return scores
