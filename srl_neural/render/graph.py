"""The conceptual graph of Bhaskar and Chandran, as linear text and for Graphviz."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from srl_neural.core.sentence import AnySpan, Argument, Frame, Sentence
from srl_neural.render.terminal import printable

_SYNTAX = re.compile(r'[{}():"\\]|^¬')
_DOT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
_DOT_WIDTH = 60
_DOT_LINES = 40  # in one quoted string, which Graphviz limits to 16 kB
_DOT_HEADER = """digraph frames {
  graph [fontname="sans-serif", rankdir=LR, color=gray, labeljust=l, pack=12, packmode="array_il1"];
  node [fontname="sans-serif"];
"""


def _relations(frame: Frame) -> list[Argument]:
    """The arguments as whole words, with each continued one as a single concept."""
    relations: list[Argument] = []
    latest: dict[str, int] = {}
    for argument in frame.arguments:
        argument = argument._replace(text=argument.root or argument.text)
        if argument.role.startswith("C-") and (index := latest.get(argument.role[2:])) is not None:
            relations[index] = relations[index]._replace(text=f"{relations[index].text} … {argument.text}")
        else:
            latest[argument.role] = len(relations)
            relations.append(argument)
    return relations


def _sign(frame: Frame) -> str:
    return "¬" if frame.negated else ""


def _term(text: str) -> str:
    text = printable(text)
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"' if _SYNTAX.search(text) else text


def linear(sentence: Sentence) -> str:
    """The sentence as a comment, then `{predicate (concept: relation) ...}` for each frame, with `¬` if negated."""
    lines = [f"# {printable(sentence.text)}"]
    for frame in sentence.frames:
        pairs = "".join([f" ({_term(found.text)}: {_term(found.role)})" for found in _relations(frame)])
        lines.append(f"{{{_sign(frame)}{_term(frame.root or frame.predicate.text)}{pairs}}}")
    return "\n".join(lines) + "\n\n"


def _label(text: str, width: int = _DOT_WIDTH) -> str:
    text = printable(text)
    if len(text) <= width:
        return f'"{text.translate(_DOT_ESCAPES)}"'
    lines = [line.translate(_DOT_ESCAPES) for line in textwrap.wrap(text, width, break_on_hyphens=False)]
    parts = ["\\n".join(lines[at : at + _DOT_LINES]) for at in range(0, len(lines), _DOT_LINES)]
    return '"' + '\\n" + "'.join(parts) + '"'


def _cluster(sentence: Sentence, number: int) -> str:
    lines = [f"  subgraph cluster_{number} {{", f"    label={_label(sentence.text, 80)};"]
    concepts: dict[tuple[int, str], str] = {}  # frames that share a phrase share its box

    def concept(span: AnySpan) -> str:
        if (key := (span.start, span.text)) not in concepts:
            concepts[key] = f"c{number}_{len(concepts)}"
            lines.append(f"    {concepts[key]} [shape=box, label={_label(span.text)}];")
        return concepts[key]

    for frame in sentence.frames:
        verb = concept(frame.predicate._replace(text=_sign(frame) + (frame.root or frame.predicate.text)))
        for argument in _relations(frame):
            relation, other = f"r{number}_{len(lines)}", concept(argument)
            lines.append(f"    {relation} [shape=oval, label={_label(argument.role)}];")
            lines.append(f"    {verb} -> {relation}; {relation} -> {other};")
    if not sentence.frames:  # Graphviz draws no empty cluster
        lines.append(f'    c{number} [shape=plaintext, label="no predicate"];')
    return "\n".join(lines) + "\n  }\n"


def dot(sentences: Iterable[Sentence]) -> Iterator[str]:
    """One graph, with a cluster for each sentence: boxes are concepts and ovals are relations."""
    yield _DOT_HEADER
    for number, sentence in enumerate(sentences, 1):
        yield _cluster(sentence, number)
    yield "}\n"
