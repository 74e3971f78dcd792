"""The sentence and its layers. Every `start` and `end` here is a character offset into `Sentence.text`."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate, repeat
from operator import add, attrgetter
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


class Target(NamedTuple):
    """The word on which a CoNLL file marks a frame. It may be any word of the predicate, or a `C-V` piece."""

    predicate: int  # where the frame's predicate starts
    start: int
    lemma: str
    sense: str | None = None  # such as `give_away.02`

    def to_dict(self) -> Record:
        """The keys that it adds to its frame's record."""
        elsewhere = None if self.start == self.predicate else self.start
        record = {"lemma": self.lemma, "sense": self.sense, "target": elsewhere}
        return {key: value for key, value in record.items() if value is not None}


class Notation(NamedTuple):
    """How a CoNLL file wrote a sentence's frames. It outlives labelling, as the official scorer compares it."""

    targets: tuple[Target, ...] = ()
    role_prefix: str = "A"  # as in `A0`; or `ARG`, or `Arg`
    separator: str = "\t"  # between columns


AnySpan = Span | Word | Argument
_START, _END = attrgetter("start"), attrgetter("end")
_new_word: Callable[[tuple[Any, ...]], Word] = partial(tuple.__new__, Word)  # twice as fast as `Word(...)`


def spaced(word: str) -> str:
    """A word with single spaces between its syllables, where a file may have `_`."""
    return " ".join(word.replace("_", " ").split()) or word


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
    notation: Notation = field(default=Notation(), compare=False)

    @classmethod
    def from_words(
        cls, words: Iterable[str], tags: Sequence[str | None] | None = None, tree: Tree | None = None
    ) -> Self:
        """Join words by single spaces, with `_` as a space."""
        return cls.from_tokens(list(map(spaced, words)), tags, tree)

    @classmethod
    def from_tokens(
        cls, words: Sequence[str], tags: Sequence[str | None] | None = None, tree: Tree | None = None
    ) -> Self:
        """Join words by single spaces, each as it is."""
        lengths = list(map(len, words))
        starts = list(accumulate(map(add, lengths, repeat(1)), initial=0))
        placed = zip(words, starts, map(add, starts, lengths), tags or repeat(None), strict=False)
        return cls(" ".join(words), tuple(map(_new_word, placed)), tree)

    @classmethod
    def from_tree(cls, tree: Tree) -> Self:
        leaves = tree.leaves()
        return cls.from_words([leaf.word or "" for leaf in leaves], [leaf.category for leaf in leaves], tree)

    def to_dict(self, *, words: bool = True, tree: bool = True, offset: bool = False) -> Record:
        """The JSON Lines record. `words` and `tree` keep those layers if it has them; `offset` keeps even 0."""
        record = {**self.extra, "text": self.text, "frames": [frame.to_dict() for frame in self.frames]}
        if self.notation.targets:
            for frame, target in zip(record["frames"], self.targets(), strict=True):
                frame |= target.to_dict() if target else {}
            if self.notation.role_prefix != "A":
                record["role_prefix"] = self.notation.role_prefix
        if self.id is not None:
            record["id"] = self.id
        if offset or self.offset:
            record["offset"] = self.offset
        if words and self.words:
            record["words"] = [word.to_dict() for word in self.words]
        if tree and self.tree:
            record["tree"] = str(self.tree)
        return record

    def targets(self) -> list[Target | None]:
        """The target that its file gave each frame."""
        waiting: dict[int, list[Target]] = {}
        for target in reversed(self.notation.targets):
            waiting.setdefault(target.predicate, []).append(target)
        return [own.pop() if (own := waiting.get(frame.predicate.start)) else None for frame in self.frames]

    def spans(self) -> list[AnySpan]:
        """The predicates and arguments of all frames."""
        predicates: list[AnySpan] = [frame.predicate for frame in self.frames]
        return predicates + [argument for frame in self.frames for argument in frame.arguments]

    def span(self, first: int, last: int) -> Span:
        """The characters of the words `first` to `last` (exclusive)."""
        start, end = self.words[first].start, self.words[last - 1].end
        return tuple.__new__(Span, (self.text[start:end], start, end))

    def word_range(self, span: AnySpan) -> tuple[int, int]:
        """The words that `span` touches, as `first` and `last` (exclusive)."""
        return bisect_right(self.words, span.start, key=_END), bisect_left(self.words, span.end, key=_START)
