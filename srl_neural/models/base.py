"""The interfaces that every labeller shares, whether neural, linear or rule-based."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from srl_neural.core.lexicon import Lexicon
from srl_neural.core.sentence import Sentence
from srl_neural.formats.batches import batches


class SentenceLabeller(ABC):
    """Whatever can be scored: a model, or the result of `srl_neural.load`."""

    @abstractmethod
    def label_sentences(self, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        """Label sentences with whatever layers they have, lazily, in batches and in order."""


class Model(SentenceLabeller):
    language = "vi"  # that of its training corpus

    @abstractmethod
    def label(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """Return the same sentences, in order, with frames. Gold arguments in the input are never read."""

    @abstractmethod
    def save(self, folder: Path) -> None:
        """Write a checkpoint that `srl_neural.load` opens."""

    def label_sentences(self, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        for batch in batches(sentences):
            yield from self.label(batch)


class ParsingModel(Model):
    """A model that needs only the text of a sentence, and can give it a tree."""

    lexicon: Lexicon | None = None  # words to keep whole

    @abstractmethod
    def label(self, sentences: Sequence[Sentence], *, trees: bool = False) -> list[Sentence]:
        """With `trees`, also parse the sentences that have no tree."""
