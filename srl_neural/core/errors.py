"""Errors that a user can act on. The command line prints each as one line, with no traceback."""


class SrlError(Exception):
    """A problem with the user's files, options or machine, rather than a fault of this package."""


class InputError(SrlError, ValueError):
    """Bad input, with the place where it is."""

    def __init__(self, source: str, line: int | None, cause: str) -> None:
        super().__init__(source, line, cause)
        self.source, self.line, self.cause = source, line, cause

    def __str__(self) -> str:
        place = self.source if self.line is None else f"{self.source}:{self.line}"
        return f"{place}: {self.cause}"


class RecordError(SrlError, ValueError):
    """A record, or layers given in Python, that do not make a sentence."""


class CheckpointError(SrlError):
    """A model folder that is missing, damaged or too new."""


class ConfigError(SrlError, ValueError):
    """A training config that cannot be used."""
