"""What a command was asked to read: files, a string or standard input."""

import io
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from srl_neural.core.errors import InputError, SrlError
from srl_neural.core.sentence import Sentence
from srl_neural.formats.reading import STANDARD_INPUT, Splitter, find_partners, read, read_files

_TEXT = "--text"


def _check_file(path: Path) -> None:
    try:
        if not path.is_fifo():  # opening a named pipe would wait for its writer, and closing it would end that
            path.open("rb").close()
    except OSError as error:
        raise InputError(str(path), None, error.strerror or str(error)) from None


@dataclass(frozen=True, slots=True)
class Inputs:
    paths: tuple[Path, ...]
    text: str | None
    kind: str | None  # None leaves it to each file's ending or first lines
    encoding: str
    language: str | None = None  # of the labeller, so that text in another script is refused

    @classmethod
    def checked(
        cls, paths: Sequence[Path], text: str | None, kind: str | None, encoding: str, language: str | None = None
    ) -> Self:
        """Fail now, before a model is loaded, on a missing file or a bad first record."""
        if paths and text is not None:
            raise SrlError("give files or --text, not both")
        if not paths and text is None and (sys.stdin is None or sys.stdin.isatty()):
            raise SrlError("nothing to read: give files or --text, or - to type at the terminal")
        try:
            io.TextIOWrapper(io.BytesIO(), encoding)
            (text or "").encode()
        except LookupError:
            raise SrlError(f"unknown --encoding {encoding!r}; try utf-8, utf-16 or cp1258") from None
        except UnicodeError:
            raise InputError(_TEXT, None, "this is not UTF-8 text; put it in a file and use --encoding") from None
        for path in paths:
            if path != STANDARD_INPUT:
                _check_file(path)
        inputs = cls(tuple(paths or [STANDARD_INPUT]) if text is None else (), text, kind, encoding, language)
        if not inputs.live:
            next(inputs.read(), None)
        return inputs

    @property
    def files(self) -> list[Path]:
        """All that will be read, including a `.conllu` that the user did not name."""
        return [*self.paths, *find_partners(self.paths).values()]

    @property
    def live(self) -> bool:
        """Whether some input can be read only once, and may keep a reader waiting."""
        return any(
            path == STANDARD_INPUT or path.parts[:2] == ("/", "dev") or not path.is_file() for path in self.paths
        )

    def read(self, split: Splitter | None = None) -> Iterator[Sentence]:
        if self.text is not None:
            lines = io.StringIO(self.text.removeprefix("\ufeff"), newline="")
            return read(lines, _TEXT, self.kind, split=split, language=self.language)
        return read_files(self.paths, self.kind, self.encoding, split=split, language=self.language)
