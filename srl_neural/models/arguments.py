"""From a tagger's ranges of words to arguments in the user's text."""

import re
from collections.abc import Sequence

from srl_neural.core.sentence import Argument, Word
from srl_neural.core.tokens import CITATION, is_emoticon

_CLOSER_OF = dict(zip("([{“«", ")]}”»", strict=True))
_OPENER_OF = {closer: opener for opener, closer in _CLOSER_OF.items()}
_QUOTES = "“”«»"
_REACH = 1000  # characters within which a bracket's partner is sought
_MARKED = re.compile(r"[(\[{“«\")\]}”»]|[:;=]\S|[<_]")  # may hold a bracket, or an emoticon that ends in a letter
# Not the marks that belong to their neighbour: -5, ~5, 18+, C#, and the dot of an initial inside a sentence.
_PUNCTUATION = re.compile(r"\.{2,}|(?!(?<=\b[A-ZĐ])\.[ ,])(?:[,.;:!?…–—*`|•]|[-~>](?!\d)|(?<![\w+])[+#](?!\w)){1,3}")
_ASIDE = re.compile(rf"{CITATION}|\[(?=[^\[\]]{{1,200}}\]\()|\]\([^\s()]{{1,500}}\)")  # or Markdown link marks
_ITEM_NUMBER = re.compile(r"\w{1,2}\)")


def _trimmed(text: str, words: Sequence[Word], first: int, last: int) -> tuple[int, int]:
    """The range less the punctuation, emoticons, citations and Markdown marks at its edges."""
    if first >= last:
        return first, last
    start, end = words[first].start, words[last - 1].end
    asides = [match.span() for match in _ASIDE.finditer(text, max(start - 30, 0), end + 200)]

    def counts(word: Word) -> bool:
        marks = _PUNCTUATION.match(text, word.start)
        aside = any(low <= word.start < high for low, high in asides)
        return not (aside or (marks and marks.end() >= word.end) or is_emoticon(word.text))

    while first < last and not counts(words[first]):
        first += 1
    while first < last and not counts(words[last - 1]):
        last -= 1
    return first, last


def _mark(text: str, word: Word) -> str:
    """The word's text, with a straight quote curled if its spacing shows which way it faces."""
    if word.text != '"':
        return word.text
    before, after = text[word.start - 1 : word.start].strip(" \n(["), text[word.end : word.end + 1]
    if not before:
        return "“" if after.strip() else '"'
    return '"' if after.isalnum() or (before.isdigit() and text.count('"', 0, word.start) % 2 == 0) else "”"


def _unpaired(text: str, words: Sequence[Word], first: int, last: int) -> list[tuple[int, str]]:
    """The brackets and quotes of the range whose partners are not in it, each with its place."""
    unpaired: list[tuple[int, str]] = []
    for place in range(first, last):
        mark = _mark(text, words[place])
        if unpaired and _CLOSER_OF.get(unpaired[-1][1]) == mark:
            unpaired.pop()
        elif mark in _CLOSER_OF or mark in _OPENER_OF:
            unpaired.append((place, mark))
    return unpaired


def _balanced(text: str, words: Sequence[Word], first: int, last: int) -> tuple[int, int]:
    """A bracket at the edge is dropped. Another takes in its partner if that is next, or else ends the range."""
    unpaired = _unpaired(text, words, first, last)
    for place, mark in reversed([(place, mark) for place, mark in unpaired if mark in _CLOSER_OF]):
        start = words[place].start
        if place == first:
            first += 1
        elif last < len(words) and place < last - 1 and _mark(text, words[last]) == _CLOSER_OF[mark]:
            last += 1
        elif place == last - 1 or (mark not in _QUOTES and _CLOSER_OF[mark] in text[start : start + _REACH]):
            last = place
    for place, mark in [(place, mark) for place, mark in unpaired if mark in _OPENER_OF and first <= place < last]:
        start = words[place].start
        paired = _OPENER_OF[mark] in text[max(start - _REACH, 0) : start]
        if place == last - 1:
            last -= 1
        elif 0 < first < place and _mark(text, words[first - 1]) == _OPENER_OF[mark]:
            first -= 1
        elif place == first or (mark not in _QUOTES and (paired or (place == 1 and _ITEM_NUMBER.match(text)))):
            first = place + 1
    return first, last


def argument(text: str, words: Sequence[Word], first: int, last: int, role: str, score: float) -> Argument | None:
    """The argument over the words `first` to `last` (exclusive), with clean edges and no half of a pair of brackets."""
    start, end = words[first].start, words[last - 1].end
    if not (text[start].isalnum() and text[end - 1].isalnum()) or _MARKED.search(text, max(start - 1, 0), end):
        previous = None
        while previous != (first, last):
            previous = first, last
            first, last = _balanced(text, words, *_trimmed(text, words, first, last))
        if first >= last:
            return None
        start, end = words[first].start, words[last - 1].end
    return Argument(role, text[start:end], start, end, score)
