"""A gold frame as IOB2 tags over any units."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from srl_neural.core.sentence import Frame, Sentence
from srl_neural.models.nn.crf import UNKNOWN, tag_ids


def role_names(sentences: Iterable[Sentence]) -> list[str]:
    return sorted({a.role for sentence in sentences for frame in sentence.frames for a in frame.arguments})


def gold_tags(
    sentence: Sentence, frame: Frame, units: Sequence[tuple[int, int]], roles: Sequence[str]
) -> NDArray[np.int64]:
    """`units` are ranges of words. An argument that no run of them covers exactly is left untagged."""
    firsts, lasts = [first for first, _ in units], [last for _, last in units]
    verb_first, verb_last = sentence.word_range(frame.predicate)
    ranges = []
    for argument in frame.arguments:
        first, last = sentence.word_range(argument)
        # Units leave out punctuation, so an argument's own quotes and brackets need not be inside them.
        content = [i for i in range(first, last) if any(map(str.isalnum, sentence.words[i].text))] or [first, last - 1]
        a, b = bisect_left(firsts, first), bisect_right(lasts, last)
        if (
            a < b
            and firsts[a] <= content[0]
            and lasts[b - 1] > content[-1]
            and (last <= verb_first or first >= verb_last)
        ):
            ranges.append((roles.index(argument.role), a, b))
    tags = tag_ids(ranges, len(units), len(roles))
    for span in frame.unknown:
        first, last = sentence.word_range(span)
        touched = tags[bisect_right(lasts, first) : bisect_left(firsts, last)]
        touched[touched == 0] = UNKNOWN
    return tags
