"""The sentence and its layers. Every `start` and `end` here is a character offset into `Sentence.text`."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, NamedTuple, Self

from srl_neural.core.tree import Tree

Record = dict[str, Any]
"""Plain data, as JSON holds it."""


class Span(NamedTuple):
    text: str
    start: int
    end: int

    def to_dict(self) -> Record:
        return {"text": self.text, "start": self.start, "end": self.end}


class Word(NamedTuple):
    text: str
    start: int
    end: int
    pos: str | None = None

    def to_dict(self) -> Record:
        return {"text": self.text, "start": self.start, "end": self.end, "pos": self.pos}


class Argument(NamedTuple):
    role: str
    text: str
    start: int
    end: int
    score: float | None = None  # the labeller's probability; None in gold data
    source: str | None = None  # "rule" or "model", from a labeller that has both
    root: str | None = None  # the whole words, where sandhi leaves `text` a fragment

    def to_dict(self) -> Record:
        """The fields that are set."""
        return {name: value for name, value in zip(self._fields, self, strict=True) if value is not None}


class Frame(NamedTuple):
    predicate: Span
    arguments: tuple[Argument, ...] = ()
    unknown: tuple[Span, ...] = ()  # in gold data, spans whose role nobody recorded: training masks them
    negated: bool | None = None  # from a labeller that reads negation off the verb; others give an ArgM-NEG
    root: str | None = None  # the predicate as whole words, where sandhi leaves its `text` a fragment

    def to_dict(self) -> Record:
        """The predicate, the arguments, and the other fields that are set."""
        record: Record = {"predicate": self.predicate.to_dict(), "arguments": [a.to_dict() for a in self.arguments]}
        if self.unknown:
            record["unknown"] = [span.to_dict() for span in self.unknown]
        if self.negated is not None:
            record["negated"] = self.negated
        if self.root is not None:
            record["root"] = self.root
        return record


AnySpan = Span | Word | Argument
_START, _END = attrgetter("start"), attrgetter("end")


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence in the user's own characters, with whatever is known about it.

    `words` is empty until it is segmented; a `tree` is over `words`. With `predicates_given`, a labeller
    labels the predicates of `frames` and looks for no others. `offset` is where `text` starts in its source.
    """

    text: str
    words: tuple[Word, ...] = ()
    tree: Tree | None = None
    frames: tuple[Frame, ...] = ()
    predicates_given: bool = False
    offset: int = 0
    id: Any = field(default=None, hash=False)  # the name that its file gave it: a string, or any JSON value
    extra: Mapping[str, Any] = field(default_factory=dict, compare=False)  # its record's other keys, never read

    @classmethod
    def from_words(
        cls, words: Iterable[str], tags: Sequence[str | None] | None = None, tree: Tree | None = None
    ) -> Self:
        """Join words by single spaces, with `_` as a space."""
        placed, start = [], 0
        for index, word in enumerate(words):
            text = " ".join(word.replace("_", " ").split()) or word
            placed.append(Word(text, start, start + len(text), tags[index] if tags else None))
            start += len(text) + 1
        return cls(" ".join([word.text for word in placed]), tuple(placed), tree)

    @classmethod
    def from_tree(cls, tree: Tree) -> Self:
        leaves = tree.leaves()
        return cls.from_words([leaf.word or "" for leaf in leaves], [leaf.category for leaf in leaves], tree)

    def to_dict(self, *, words: bool = True, tree: bool = True, offset: bool = False) -> Record:
        """The JSON Lines record. `words` and `tree` keep those layers if it has them; `offset` keeps even 0."""
        record = {**self.extra, "text": self.text, "frames": [frame.to_dict() for frame in self.frames]}
        if self.id is not None:
            record["id"] = self.id
        if offset or self.offset:
            record["offset"] = self.offset
        if words and self.words:
            record["words"] = [word.to_dict() for word in self.words]
        if tree and self.tree:
            record["tree"] = str(self.tree)
        return record

    def span(self, first: int, last: int) -> Span:
        """The characters of the words `first` to `last` (exclusive)."""
        start, end = self.words[first].start, self.words[last - 1].end
        return Span(self.text[start:end], start, end)

    def word_range(self, span: AnySpan) -> tuple[int, int]:
        """The words that `span` touches, as `first` and `last` (exclusive)."""
        return bisect_right(self.words, span.start, key=_END), bisect_left(self.words, span.end, key=_START)
