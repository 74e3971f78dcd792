"""Reading any kind of `--input`, with one message for a file of the wrong kind."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import import_module
from itertools import chain
from pathlib import Path

from srl_neural.core.errors import InputError
from srl_neural.core.files import STDIN, read_lines
from srl_neural.core.sentence import Sentence
from srl_neural.formats.guessing import guess_kind
from srl_neural.formats.kinds import InputKind

Splitter = Callable[[str], Iterator[Sentence]]

KINDS: dict[str, str] = {kind: kind.description for kind in InputKind}

STANDARD_INPUT = Path("-")

_FREE_TEXT = ("text", "lines", "words", "tagged")


def checked(lines: Iterable[str], source: str, kind: str) -> tuple[Iterator[str], str | None]:
    """The same lines and the kind that they look like. Markup given as text is refused: no reader would object."""
    rest = iter(lines)
    taken: list[str] = []
    guess = guess_kind(rest, taken)
    if guess not in (None, "text", kind) and (kind in _FREE_TEXT or guess == InputKind.conll2012):
        raise InputError(source, len(taken), _advice(guess or "", kind))
    return chain(taken, rest), guess


def _advice(guess: str, kind: str) -> str:
    return f"this looks like {KINDS[guess]}, not {KINDS[kind]}: use --input {guess}"


def _whole_lines(lines: Iterable[str], source: str) -> Iterator[Sentence]:
    return (Sentence(text) for text in map(str.strip, lines) if text)


def _reader(kind: InputKind) -> Callable[..., Iterator[Sentence]]:
    """A format's reader is `read` in the module of its name."""
    return _whole_lines if kind == InputKind.lines else import_module(f"srl_neural.formats.{kind}").read


def _read(lines: Iterable[str], source: str, kind: str, *extras: object) -> Iterator[Sentence]:
    reader = _reader(InputKind.named(kind))
    lines, guess = checked(lines, source, kind)
    started = False
    try:
        for sentence in reader(lines, source, *extras):
            started = True
            yield sentence
    except InputError as error:
        if started or guess in (None, kind) or kind in ("text", "lines", "words") or "--encoding" in error.cause:
            raise
        advice = _advice(guess or "", kind)
        if guess == "text":  # the weakest guess, so the reader's own cause stays
            advice = error.cause if "--input" in error.cause else f"{error.cause}; for running text use --input text"
        raise InputError(source, error.line, advice) from None


def read(lines: Iterable[str], source: str, kind: str, *, split: Splitter | None = None) -> Iterator[Sentence]:
    """Read lines of any kind. `split` replaces the Vietnamese sentence splitter for running text."""
    return _read(lines, source, kind, split) if split and kind == "text" else _read(lines, source, kind)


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
    paths: Sequence[Path], kind: str, encoding: str = "utf-8", *, split: Splitter | None = None
) -> Iterator[Sentence]:
    """Read files in order. No file, or `-`, is standard input. A `.conllup` and its `.conllu` are read as one."""
    partners = find_partners(paths) if kind == "conllu" else {}
    for path in paths or [STANDARD_INPUT]:
        if path == STANDARD_INPUT:
            yield from read(read_lines(None, encoding), STDIN, kind, split=split)
        elif partner := partners.get(path):
            yield from _read(read_lines(path, encoding), str(path), kind, (read_lines(partner, encoding), str(partner)))
        elif path not in partners.values():
            yield from read(read_lines(path, encoding), str(path), kind, split=split)


def read_file(
    path: Path | None, kind: str, encoding: str = "utf-8", *, split: Splitter | None = None
) -> Iterator[Sentence]:
    """Read one file, or standard input for None."""
    return read_files([path or STANDARD_INPUT], kind, encoding, split=split)
