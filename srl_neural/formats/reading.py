"""Reading any kind of `--input`, with one message for a file of the wrong kind."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import import_module
from itertools import chain
from os import PathLike
from pathlib import Path

from srl_neural.core.errors import InputError, SrlError
from srl_neural.core.files import COLUMN_ADVICE, STDIN, read_line_groups, read_lines
from srl_neural.core.sentence import Sentence
from srl_neural.formats.guessing import guess_kind, is_segmented
from srl_neural.formats.kinds import InputKind
from srl_neural.formats.prose import column_cause, script_cause

Splitter = Callable[[Iterable[str]], Iterator[Sentence]]

STANDARD_INPUT = Path("-")

_PROSE = (InputKind.text, InputKind.lines, InputKind.words)
_TABLE_ENDINGS = (".csv", ".tsv")
_AHEAD = 60  # lines that tell the kind and the script of a file


def _opening(lines: Iterable[str], ahead: int) -> tuple[Iterator[str], list[str], str | None]:
    """The same lines, the first of them, and the kind that those look like."""
    rest = iter(lines)
    head: list[str] = []
    guess = guess_kind(rest, head, min(ahead, _AHEAD))
    return chain(head, rest), head, guess


def _first_line(head: Sequence[str]) -> int:
    return next((number for number, line in enumerate(head, 1) if line.strip()), 1)


def _check_kind(head: Sequence[str], source: str, kind: str, guess: str | None) -> None:
    """Refuse what the reader of `kind` would misread without noticing."""
    if guess not in (None, "text", kind) and (kind in (*_PROSE, InputKind.tagged) or guess == InputKind.conll2012):
        raise InputError(source, _first_line(head), _advice(guess or "", kind))
    if kind in _PROSE:
        is_table = source.lower().endswith(_TABLE_ENDINGS)
        if cause := f"this is a table: {COLUMN_ADVICE}" if is_table else column_cause(head):
            raise InputError(source, _first_line(head), cause)


def checked(lines: Iterable[str], source: str, kind: str) -> tuple[Iterator[str], str | None]:
    """The same lines and the kind that they look like. Markup or a table given as text is refused."""
    lines, head, guess = _opening(lines, _AHEAD)
    _check_kind(head, source, kind, guess)
    return lines, guess


def _advice(guess: str, kind: str) -> str:
    seen, asked = InputKind.named(guess), InputKind.named(kind)
    return f"this looks like {seen.description}, not {asked.description}: use --input {seen}"


def _whole_lines(lines: Iterable[str], source: str) -> Iterator[Sentence]:
    return (Sentence(text) for text in map(str.strip, lines) if text)


def _reader(kind: InputKind) -> Callable[..., Iterator[Sentence]]:
    """A format's reader is `read` in the module of its name."""
    return _whole_lines if kind == InputKind.lines else import_module(f"srl_neural.formats.{kind}").read


def _read(
    lines: Iterable[str],
    source: str,
    kind: str | None,
    *,
    ahead: int = _AHEAD,
    split: Splitter | None = None,
    language: str | None = None,
    partner: tuple[Iterable[str], str] | None = None,
) -> Iterator[Sentence]:
    # A reader of markup finds its own faults, and then takes no line before it needs it.
    lines, head, guess = _opening(lines, ahead if language or kind in (None, *_PROSE) else 0)
    if kind is None:
        kind = guess if guess and guess != "text" else "words" if is_segmented(head) else "text"
    reader = _reader(InputKind.named(kind))
    _check_kind(head, source, kind, guess)
    if language and (cause := script_cause(head, language)):
        raise InputError(source, _first_line(head), cause)
    extra = split if kind == InputKind.text else partner
    started = False
    try:
        for sentence in reader(lines, source, *[extra] if extra else []):
            started = True
            yield sentence
    except InputError as error:
        if started or guess in (None, kind) or kind in _PROSE or "--encoding" in error.cause:
            raise
        advice = _advice(guess or "", kind)
        if guess == "text":  # the weakest guess, so the reader's own cause stays
            advice = error.cause if "--input" in error.cause else f"{error.cause}; for running text use --input text"
        raise InputError(source, error.line, advice) from None


def read(
    lines: Iterable[str], source: str, kind: str | None, *, split: Splitter | None = None, language: str | None = None
) -> Iterator[Sentence]:
    """Read lines of any kind, or for None of the kind that they look like.

    `split` replaces the Vietnamese sentence splitter for running text. With a `language`, another script is refused.
    """
    return _read(lines, source, kind, split=split, language=language)


def find_partners(paths: Sequence[Path]) -> dict[Path, Path]:
    """For each `.conllup`, the `.conllu` with its words: one of `paths`, or else its namesake in its folder."""
    roles = [path for path in paths if path.suffix.lower() == ".conllup"]
    words = [path for path in paths if path.suffix.lower() == ".conllu"]
    partners = {}
    for path in roles:
        # Universal Propositions names its files as Universal Dependencies does, with `up` for `ud`.
        names = [f"{stem}.conllu" for stem in (path.stem, path.stem.replace("-up-", "-ud-"))]
        beside = [other for other in map(path.with_name, names) if other.is_file()]
        named = [other for other in words if other in beside] or [other for other in words if other.name in names]
        if found := named or (words if len(roles) == len(words) == 1 else beside):
            partners[path] = found[0]
    return partners


def read_files(
    paths: Sequence[Path],
    kind: str | None,
    encoding: str = "utf-8",
    *,
    split: Splitter | None = None,
    language: str | None = None,
) -> Iterator[Sentence]:
    """`read` files in order. No file, or `-`, is standard input. A `.conllup` and its `.conllu` are read as one."""
    partners = find_partners(paths) if kind in (None, InputKind.conllu) else {}
    for path in paths or [STANDARD_INPUT]:
        if path in partners.values():
            continue
        groups = read_line_groups(None if path == STANDARD_INPUT else path, encoding)
        arrived = next(groups, [])
        yield from _read(
            chain(arrived, chain.from_iterable(groups)),
            STDIN if path == STANDARD_INPUT else str(path),
            kind or InputKind.by_ending(path),
            ahead=len(arrived),
            split=split,
            language=language,
            partner=(read_lines(partners[path], encoding), str(partners[path])) if path in partners else None,
        )


def read_file(
    path: str | PathLike[str] | None, kind: str | None = None, encoding: str = "utf-8", *, split: Splitter | None = None
) -> Iterator[Sentence]:
    """Yield the sentences of a file, or of standard input for None, with whatever layers it has.

    `kind` is any `--input`. Without it, the file's ending or first lines tell.
    """
    if not isinstance(path, str | PathLike | None):
        raise SrlError(f"read takes the path of a file, not {type(path).__name__}")
    return read_files([STANDARD_INPUT if path is None else Path(path)], kind, encoding, split=split)
