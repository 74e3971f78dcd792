"""From a tagger's ranges of words to arguments in the user's text."""

import unicodedata
from collections.abc import Sequence

from srl_neural.core.sentence import Argument, Word


def _separates(word: Word) -> bool:
    return (word.text[0] in ",.;:!?…-–—" and len(word.text) < 4 and not word.text[-1].isalnum()) or (
        word.text[0] > "\u2500" and unicodedata.category(word.text[0]) == "So"
    )


def argument(text: str, words: Sequence[Word], first: int, last: int, role: str, score: float) -> Argument | None:
    """The argument over the words `first` to `last` (exclusive), less any commas, stops and emoji at its edges."""
    start, end = words[first].start, words[last - 1].end
    if text[start].isalnum() and text[end - 1].isalnum():
        return Argument(role, text[start:end], start, end, score)
    kept = [word for word in words[first:last] if not _separates(word)]
    if not kept:
        return None
    return Argument(role, text[kept[0].start : kept[-1].end], kept[0].start, kept[-1].end, score)
