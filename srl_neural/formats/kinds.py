"""The formats that can be read and written. The commands, the readers and the writers all take their names here."""

from enum import StrEnum
from pathlib import Path
from typing import Self

from srl_neural.core.errors import SrlError


class _Kind(StrEnum):
    description: str  # what messages call it
    endings: tuple[str, ...]  # of files that are surely in this format

    def __new__(cls, name: str, description: str = "", *endings: str) -> Self:
        kind = str.__new__(cls, name)
        kind._value_, kind.description, kind.endings = name, description, endings
        return kind

    @classmethod
    def named(cls, name: str) -> Self:
        for kind in cls:
            if kind == name:
                return kind
        raise SrlError(f"unknown format {name!r}; choose from {', '.join(cls)}")

    @classmethod
    def by_ending(cls, path: Path | None) -> Self | None:
        return next((kind for kind in cls if path and path.suffix.lower() in kind.endings), None)


class InputKind(_Kind):
    """Each `--input`."""

    text = "text", "running text"
    lines = "lines", "one sentence a line"
    words = "words", "segmented words"
    trees = "trees", "bracketed trees"
    columns = "columns", "the PropBank's column export"
    xml = "xml", "XML", ".xml"
    tagged = "tagged", "word/TAG text"
    conll2005 = "conll2005", "CoNLL-2005"
    conll2009 = "conll2009", "CoNLL-2009"
    conll2012 = "conll2012", "CoNLL-2012"
    vncorenlp = "vncorenlp", "the columns of VnCoreNLP"
    conllu = "conllu", "CoNLL-U", ".conllu", ".conllup"
    jsonl = "jsonl", "JSON Lines", ".jsonl", ".ndjson"


class OutputKind(_Kind):
    """Each `--format` that writes sentences."""

    table = "table", "a table for a terminal"
    jsonl = "jsonl", "JSON Lines", ".jsonl", ".ndjson"
    conll2005 = "conll2005", "CoNLL-2005", ".conll2005"
    props = "props", "the propositions of CoNLL-2005", ".props"
    conllup = "conllup", "CoNLL-U Plus", ".conllup"
    iob = "iob", "IOB tags", ".iob"
    vnsrl = "vnsrl", "the output of vnSRL"
    html = "html", "a web page", ".html", ".htm"
    graph = "graph", "conceptual graphs"
    dot = "dot", "Graphviz", ".dot", ".gv"

    @classmethod
    def for_output(cls, path: Path | None) -> "OutputKind":
        """The format that a file's ending names. A stream, or a path with no ending, gets JSON Lines."""
        kind = cls.by_ending(path)
        if path and path.suffix and not kind:
            raise SrlError(f"{path}: cannot tell a format from this ending; name one of {', '.join(cls)}")
        return kind or cls.jsonl


WITH_ROLES = (
    InputKind.columns,
    InputKind.conll2005,
    InputKind.conll2009,
    InputKind.conll2012,
    InputKind.conllu,
    InputKind.jsonl,
    InputKind.xml,
)
"""The inputs that can hold gold roles."""

WITH_TREES = (OutputKind.conll2005, OutputKind.vnsrl, OutputKind.html)
"""The outputs that always show a tree, so that a labeller should be asked for one."""
