"""Labelled sentences as careless typists would write them, for choosing and measuring."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import accumulate

from srl_neural.core.normalise import bare_letters
from srl_neural.core.sentence import Argument, Frame, Sentence, Span

_IN_NUMBER = re.compile(r"(?<=\d)[.,:/%-](?=\d)|(?<=\d)%")


def _retyped(sentence: Sentence, characters: Iterable[str]) -> Sentence:
    """Put each of `characters`, which may be empty, in the place of one of the sentence's."""
    parts: list[str] = []
    after_space = True
    for part in characters:
        parts.append("" if after_space and part.isspace() else part)
        after_space = part.isspace() if part else after_space
    text, offsets = "".join(parts).rstrip(), [0, *accumulate(map(len, parts))]

    def moved(start: int, end: int) -> Span:
        kept = text[offsets[start] : offsets[end]]
        start = offsets[start] + len(kept) - len(kept.lstrip())
        return Span(kept.strip(), start, start + len(kept.strip()))

    frames = tuple(
        Frame(moved(*f.predicate[1:]), tuple(Argument(a.role, *moved(a.start, a.end)) for a in f.arguments))
        for f in sentence.frames
    )
    return Sentence(text, frames=frames, predicates_given=True)


def without_accents(sentence: Sentence) -> Sentence:
    return _retyped(sentence, ("" if unicodedata.combining(c) else bare_letters(c) for c in sentence.text))


def lower_case_unpunctuated(sentence: Sentence) -> Sentence:
    """Punctuation goes, except inside a number."""
    kept = {match.start() for match in _IN_NUMBER.finditer(sentence.text)}
    characters = enumerate(sentence.text)
    return _retyped(
        sentence, (" " if unicodedata.category(c)[0] == "P" and at not in kept else c.lower() for at, c in characters)
    )
