"""seqeval's strict report, for comparison with work that scores IOB tags."""

from collections.abc import Sequence

from srl_neural.core.errors import SrlError
from srl_neural.core.iob import Range, overlap, to_tags
from srl_neural.core.sentence import Sentence
from srl_neural.evaluation.scorer import FramePair, paired_frames
from srl_neural.render.terminal import printable


def _tags(pair: FramePair, number: int) -> list[list[str]]:
    """Both sides' tags. A token is the text between two edges of spans, since the sides may have different words."""
    system = [piece for piece in pair.system if piece in pair.gold or not pair.is_unknown(piece[1])]
    sides = [[piece for piece in side if piece[0] != "C-V"] for side in (pair.gold, system)]
    edges = sorted({edge for side in sides for _, place in side for edge in place})
    token = {edge: index for index, edge in enumerate(edges)}
    rows = []
    for side in sides:
        ranges: list[Range] = [
            (printable(role), token[start], token[end]) for role, (start, end) in side if start < end
        ]
        if overlap(ranges):
            raise SrlError(f"sentence {number} has arguments that overlap, which IOB tags cannot hold")
        rows.append(to_tags(ranges, len(edges)))
    return rows


def seqeval_report(
    gold: Sequence[Sentence], system: Sequence[Sentence], *, ignore_punctuation: bool | None = None
) -> str:
    """One sequence for each gold frame. Unlike in `score`, a `C-` piece counts as an argument of its own."""
    from seqeval.metrics import classification_report
    from seqeval.scheme import IOB2

    sentences = enumerate(paired_frames(gold, system, ignore_punctuation), 1)
    sides = zip(*(_tags(pair, number) for number, pairs in sentences for pair in pairs), strict=True)
    return str(classification_report(*map(list, sides), mode="strict", scheme=IOB2, digits=4, zero_division=0))
