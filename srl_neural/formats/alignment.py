"""Finding a user's words in the user's text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

from srl_neural.core.normalise import normalise
from srl_neural.core.sentence import Span

_MAX_LOOSE = 400  # characters; a longer word must match exactly
_GAP = re.compile(r"\s*")


def letters(text: str) -> str:
    """What two spellings of one word share."""
    return "".join(normalise(text).split())


def _loose_end(text: str, start: int, word: str) -> int | None:
    """Where `word` ends if it starts at `start` but is spaced, accented or quoted in another way."""
    wanted = letters(word)
    for end in range(start + 1, min(len(text), start + min(4 * len(word) + 16, _MAX_LOOSE)) + 1):
        if letters(text[start:end]) == wanted:
            return end
    return None


@lru_cache(maxsize=1)
def composed_offsets(text: str) -> list[int]:
    """Where each character of the composed (NFC) text starts in `text`, and last the end of `text`."""
    starts = [0]
    for end in range(2, len(text) + 1):
        if len(unicodedata.normalize("NFC", text[starts[-1] : end])) > 1:
            starts.append(end - 1)
    return [*starts, len(text)]


def align(text: str, words: Iterable[str]) -> Iterator[Span]:
    """Yield the span of each word. Raise ValueError unless the words, in order, make up the whole text."""
    end = 0
    for word in words:
        start = _GAP.match(text, end).end()  # type: ignore[union-attr]
        exact = text.startswith(word, start) or text.startswith(word.replace("_", " "), start)
        found = start + len(word) if exact else _loose_end(text, start, word)
        if found is None or not word.strip():
            raise ValueError(f"the word {word[:30]!r} is not next in the text, which has {text[start : start + 30]!r}")
        end = found
        yield Span(text[start:end], start, end)
    if rest := text[end:].strip():
        raise ValueError(f"the text goes on after the last word, with {rest[:30]!r}")
