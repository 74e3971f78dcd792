"""Frames and trees as HTML, for a page or a notebook."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from srl_neural.core.sentence import Argument, Frame, Sentence
from srl_neural.core.tree import Tree
from srl_neural.render.colours import PREDICATE, colour
from srl_neural.render.pages import environment


class _Piece(NamedTuple):
    gap: str  # the unlabelled text before the span
    span: Argument
    colour: str


def _pieces(sentence: Sentence, frame: Frame) -> Iterator[_Piece]:
    """The predicate and arguments in the order of the sentence. Spans that overlap follow one another."""
    predicate = Argument("predicate, negated" if frame.negated else "predicate", *frame.predicate, root=frame.root)
    spans = [(predicate, PREDICATE), *((a, colour(a.role)) for a in frame.arguments)]
    spans.sort(key=lambda pair: pair[0].start)
    end = spans[0][0].start
    for span, name in spans:
        yield _Piece(sentence.text[end : span.start].strip(), span, name)
        end = max(end, span.end)


def _steps(tree: Tree) -> Iterator[Tree | None]:
    """Each node in order, with None where a phrase ends, so that the template need not recurse."""
    stack: list[Tree | None] = [tree]
    while stack:
        yield (node := stack.pop())
        if node is not None and node.word is None:
            stack += [None, *node.children[::-1]]


def _render(template: str, sentences: Iterable[Sentence], language: str) -> Iterator[str]:
    return (
        environment()
        .get_template(template)
        .generate(sentences=sentences, language=language, pieces=_pieces, steps=_steps)
    )


def page(sentences: Iterable[Sentence], language: str = "vi") -> Iterator[str]:
    """The parts of one self-contained page, made as the sentences come."""
    return _render("page.html", sentences, language)


def fragment(sentences: Iterable[Sentence]) -> str:
    """The same view with no page around it, for a notebook."""
    return "".join(_render("frames.html", sentences, ""))
