"""New sentences from old: a record cut into its sentences and joined back, and frames moved or thinned."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from srl_neural.core.sentence import Argument, Frame, Sentence, Span, Word
from srl_neural.core.tree import Tree

Placed = TypeVar("Placed", Span, Word, Argument)


def _shifted(span: Placed, by: int) -> Placed:
    return span._replace(start=span.start + by, end=span.end + by)


def moved(frame: Frame, by: int) -> Frame:
    """The labelled frame with `by` added to its offsets."""
    arguments = tuple(_shifted(argument, by) for argument in frame.arguments)
    return frame._replace(predicate=_shifted(frame.predicate, by), arguments=arguments)


def _moved_tree(node: Tree, by: int) -> Tree:
    children = tuple(_moved_tree(child, by) for child in node.children)
    return node._replace(start=node.start + by, end=node.end + by, children=children)


def cut(record: Sentence, split: Callable[[str], Iterable[Sentence]]) -> list[Sentence]:
    """The record's sentences, each with its words and frames. No cut falls in a given word, predicate or tree."""
    cuts = set() if record.tree else {sentence.offset for sentence in list(split(record.text))[1:]}
    if record.words:
        cuts &= {word.start for word in record.words[1:]}
    for frame in record.frames:
        cuts.difference_update(range(frame.predicate.start + 1, frame.predicate.end))
    if not cuts:
        return [record]
    starts = [0, *sorted(cuts)]
    words: list[list[Word]] = [[] for _ in starts]
    frames: list[list[Frame]] = [[] for _ in starts]
    for word in record.words:
        part = bisect_right(starts, word.start) - 1
        words[part].append(_shifted(word, -starts[part]))
    for frame in record.frames:
        part = bisect_right(starts, frame.predicate.start) - 1
        frames[part].append(moved(frame, -starts[part]))
    given = record.predicates_given
    return [
        Sentence(record.text[start:end].rstrip(), tuple(words[i]), None, tuple(frames[i]), given, record.offset + start)
        for i, (start, end) in enumerate(zip(starts, [*starts[1:], None], strict=True))
    ]


def joined(record: Sentence, parts: Sequence[Sentence]) -> Sentence:
    """The record with the layers of its labelled `parts`. Their trees go under one `S`."""
    if len(parts) == 1:
        return parts[0]
    words: list[Word] = []
    frames: list[Frame] = []
    trees: list[Tree] = []
    for part in parts:
        start = part.offset - record.offset
        if part.tree:
            trees.append(_moved_tree(part.tree, len(words)))
        words += (_shifted(word, start) for word in part.words)
        frames += (moved(frame, start) for frame in part.frames)
    tree = Tree("S", 0, len(words), tuple(trees)) if trees else None
    return replace(record, words=tuple(words), tree=tree, frames=tuple(frames))


def confident(sentence: Sentence, min_score: float) -> Sentence:
    """The sentence without the arguments that score below `min_score`."""
    if not min_score:
        return sentence
    frames = [
        frame._replace(arguments=tuple(a for a in frame.arguments if a.score is None or a.score >= min_score))
        for frame in sentence.frames
    ]
    return replace(sentence, frames=tuple(frames))
