"""`load`, and the labeller that it returns."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields, replace
from functools import cached_property
from itertools import islice
from operator import attrgetter
from os import PathLike
from pathlib import Path
from typing import Any

from srl_neural.core.errors import SrlError
from srl_neural.core.resources import embedded_model
from srl_neural.core.sentence import Sentence
from srl_neural.core.splitting import split_sentences
from srl_neural.formats.batches import batches
from srl_neural.models.base import Model, ParsingModel, SentenceLabeller

_fields = attrgetter(*(field.name for field in fields(Sentence)))


class LabelledSentence(Sentence):
    """A labeller's result, which a notebook shows in colour. It equals the plain sentence with the same fields."""

    __slots__ = ()
    __hash__ = Sentence.__hash__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sentence) and _fields(self) == _fields(other)

    def _repr_html_(self) -> str:
        return Document([self])._repr_html_()


class Document(list[Sentence]):
    """The sentences of one text. A notebook shows them in colour."""

    def _repr_html_(self) -> str:
        from srl_neural.render.html import fragment

        return fragment(self)


class Labeller(SentenceLabeller):
    """Finds the predicates of sentences and their arguments. Make one with `load`."""

    def __init__(self, path: Path | None, language: str, device: str, precision: str) -> None:
        self.path, self.language, self.device, self.precision = path and path.resolve(), language, device, precision
        self.model: Model
        self.split: Callable[[str], Iterator[Sentence]]
        if language == "vi":
            from srl_neural.models.loading import load_model

            self.model = load_model(path or embedded_model(), device, precision)
            self.split = split_sentences
        elif language == "ml":
            from srl_neural import malayalam

            self.model, self.split = malayalam.load_model(path), malayalam.split_sentences
        else:
            raise SrlError(f"unknown language {language!r}: use vi or ml")

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process loads the model for itself, which is quicker than sending it the weights."""
        return Labeller, (self.path, self.language, self.device, self.precision)

    def label(self, text: str, *, trees: bool = False) -> Document:
        """The sentences of running text, with their words and frames, and with `trees` their trees too."""
        return next(self.pipe([text], trees=trees))

    def __call__(self, text: str, *, trees: bool = False) -> Document:
        return self.label(text, trees=trees)

    def pipe(self, texts: Iterable[str], *, trees: bool = False) -> Iterator[Document]:
        """`label` for each text, lazily, in batches and in order."""
        if isinstance(texts, str):
            raise TypeError("pipe takes many texts; use label for one")
        return self._pipe(texts, trees)

    def _pipe(self, texts: Iterable[str], trees: bool) -> Iterator[Document]:
        for batch in batches(map(_whole, texts)):
            documents = [list(self.split(whole.text)) for whole in batch]
            labelled = self.label_sentences((sentence for document in documents for sentence in document), trees=trees)
            for document in documents:
                yield Document(islice(labelled, len(document)))

    def label_sentence(
        self,
        text: str | None = None,
        *,
        words: Sequence[str] | None = None,
        tree: str | None = None,
        predicates: Iterable[tuple[int, int]] | None = None,
        trees: bool = False,
    ) -> Sentence:
        """Label one sentence, using the layers that you give: words, a bracketed tree, the predicates' offsets."""
        from srl_neural.formats.jsonl import from_record

        frames = None if predicates is None else [{"predicate": {"start": a, "end": b}} for a, b in predicates]
        record = {"text": text, "words": words and list(words), "tree": tree, "frames": frames}
        return self.label_batch([from_record(record)], trees=trees)[0]

    def label_sentences(self, sentences: Iterable[Sentence], *, trees: bool = False) -> Iterator[Sentence]:
        """Label sentences with whatever layers they have, lazily, in batches and in order."""
        for batch in batches(sentences):
            yield from self.label_batch(batch, trees=trees)

    def label_batch(self, sentences: Sequence[Sentence], *, trees: bool = False) -> list[Sentence]:
        return [LabelledSentence(*_fields(sentence)) for sentence in self._label(sentences, trees)]

    def _label(self, sentences: Sequence[Sentence], trees: bool) -> list[Sentence]:
        if isinstance(self.model, ParsingModel):
            return self.model.label(sentences, trees=trees)
        if self.language != "vi" or all(sentence.tree for sentence in sentences):
            return self.model.label(sentences)
        # A model of trees gets them, and their predicates, from the embedded model.
        parsed = iter(self._parser.label([sentence for sentence in sentences if not sentence.tree], trees=True))
        ready = [s if s.tree else replace(next(parsed), predicates_given=True) for s in sentences]
        labelled = iter(self.model.label([sentence for sentence in ready if sentence.tree]))
        return [
            replace(next(labelled) if new.tree else new, predicates_given=old.predicates_given)
            for old, new in zip(sentences, ready, strict=True)
        ]

    @cached_property
    def _parser(self) -> ParsingModel:
        model = Labeller(None, "vi", self.device, self.precision).model
        assert isinstance(model, ParsingModel)
        return model


def _whole(text: str) -> Sentence:
    if not isinstance(text, str):
        raise TypeError(f"expected a string to label, not {type(text).__name__}")
    return Sentence(text)


def load(
    path: str | PathLike[str] | None = None, *, language: str = "vi", device: str = "auto", precision: str = "auto"
) -> Labeller:
    """Load the model in the folder `path`, or the embedded one for the language, "vi" or "ml".

    `device` is "auto", "cpu", "cuda" or "cuda:N". `precision` is "float32", "bfloat16", or "auto" for bfloat16 on
    hardware that has instructions for it.
    """
    return Labeller(None if path is None else Path(path), language, device, precision)
