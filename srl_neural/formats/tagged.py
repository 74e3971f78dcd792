"""Tagged text: a sentence a line as `word/TAG`, or a word and its tag a line with a blank line between sentences."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from srl_neural.core.errors import InputError
from srl_neural.core.sentence import Sentence
from srl_neural.formats.conventions import Conventions

LONG_BLOCK = 1000
"""With one word a line, more words than this between blank lines are running text, split after `.`, `?` and `!`."""

_LOOK_AHEAD = 20


class Token(NamedTuple):
    """A word and its tag as the file spells them."""

    word: str
    tag: str
    line: int


def _slashed(text: str) -> tuple[str, str] | None:
    """The tag follows the last slash, as in `1/4/M`, unless it is a slash itself, as in `///`."""
    word, _, tag = (text[:-2], "/", "/") if text.endswith("//") else text.rpartition("/")
    return (word, tag) if word and tag and not tag.isdigit() else None


def _slashed_tokens(text: str, source: str, line: int) -> list[Token]:
    tokens = []
    for part in text.split():
        if not (pair := _slashed(part)):
            raise InputError(source, line, f"{part[:30]!r} is not word/TAG; join the syllables of a word with _")
        tokens.append(Token(*pair, line))
    return tokens


def _unquoted(field: str) -> str:
    """A spreadsheet puts quotes around a cell, and doubles those inside."""
    return field[1:-1].replace('""', '"') if len(field) > 2 and field[0] == field[-1] == '"' else field


def _column_token(text: str, source: str, line: int) -> Token:
    tabbed = "\t" in text
    fields = [field.strip() for field in text.split("\t" if tabbed else None) if field.strip()]
    if len(fields) == 2:
        word, tag = map(_unquoted, fields)
        # With no tab, a second syllable must not pass for a tag.
        fits = " " not in tag if tabbed else tag.isascii() or not tag.isalpha()
        if fits and not _slashed(tag):
            return Token(word, tag, line)
    raise InputError(source, line, f"expected a word, a tab and its tag, or word/TAG text, but found {text[:30]!r}")


def _blocks(lines: Iterable[tuple[int, str]], source: str, slashed: bool) -> Iterator[list[Token]]:
    block: list[Token] = []
    for number, text in chain(lines, [(0, "")]):
        if text:
            block += _slashed_tokens(text, source, number) if slashed else [_column_token(text, source, number)]
            continue
        start = 0
        if len(block) > LONG_BLOCK:
            for end, token in enumerate(block, 1):
                if token.word in (".", "?", "!"):
                    yield block[start:end]
                    start = end
        if block[start:]:
            yield block[start:]
        block = []


def read_tokens(lines: Iterable[str], source: str) -> Iterator[list[Token]]:
    """Yield the tokens of each sentence. The first lines decide the layout of the file."""
    numbered = enumerate(map(str.strip, lines), 1)
    head = list(islice((pair for pair in numbered if pair[1]), 1))
    if not head:
        return
    parts = head[0][1].split()
    slashes = [_slashed(part) is not None for part in parts]
    if not (all(slashes) or (any(slashes) and len(parts) > 2 and "\t" not in head[0][1])):
        yield from _blocks(chain(head, numbered), source, slashed=False)
        return
    if len(parts) == 1:  # a heading, or one word/TAG a line?
        head += islice(numbered, _LOOK_AHEAD)
        counts = [len(text.split()) for _, text in head]
        if max(counts) == 1 and (len(head) > _LOOK_AHEAD or 0 in counts):
            yield from _blocks(chain(head, numbered), source, slashed=True)
            return
    for number, text in chain(head, numbered):
        if text:
            yield _slashed_tokens(text, source, number)


def read(lines: Iterable[str], source: str) -> Iterator[Sentence]:
    conventions = Conventions()
    for tokens in read_tokens(lines, source):
        yield conventions.sentence([token.word for token in tokens], [token.tag for token in tokens])
