"""`load`, and the labeller that it returns."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields, replace
from functools import cached_property, partial
from itertools import chain, islice
from operator import attrgetter
from os import PathLike
from pathlib import Path
from typing import Any

from srl_neural.core.editing import cut, joined
from srl_neural.core.errors import SrlError
from srl_neural.core.files import embedded_model
from srl_neural.core.lexicon import Lexicon
from srl_neural.core.sentence import Sentence
from srl_neural.core.splitting import LineBreaks, split_sentences
from srl_neural.formats.batches import batches
from srl_neural.formats.events import Event, events
from srl_neural.formats.python_input import (
    WrongTypeError,
    check_jobs,
    check_min_score,
    check_texts,
    checked_sentence,
    from_layers,
    map_texts,
    whole_text,
)
from srl_neural.formats.tables.table import document_text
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

    def to_dict(self) -> dict[str, Any]:
        """The JSON Lines record of each sentence, under `sentences`."""
        return {"sentences": [sentence.to_dict() for sentence in self]}

    def _repr_html_(self) -> str:
        from srl_neural.render.html import fragment

        return fragment(self)


class Labeller(SentenceLabeller):
    """Finds the predicates of sentences and their arguments. Make one with `load`."""

    def __init__(
        self,
        path: Path | None,
        language: str,
        device: str,
        precision: str,
        lexicon: Lexicon | None = None,
        line_breaks: LineBreaks = "auto",
    ) -> None:
        self.path, self.language, self.device, self.precision = path and path.resolve(), language, device, precision
        self.lexicon, self.line_breaks = lexicon, line_breaks
        self.model: Model
        if language == "vi":
            from srl_neural.models.loading import load_model

            self.model, split = load_model(path or embedded_model(), device, precision), split_sentences
        elif language == "ml":
            from srl_neural import malayalam

            if lexicon:
                raise SrlError("a lexicon joins Vietnamese syllables; Malayalam takes word lists in a model's folder")
            self.model, split = malayalam.load_model(path), malayalam.split_sentences
        else:
            raise SrlError(f"unknown language {language!r}: use vi or ml")
        if isinstance(self.model, ParsingModel):
            self.model.lexicon = lexicon
        self.split: Callable[[str | Iterable[str]], Iterator[Sentence]] = partial(split, line_breaks=line_breaks)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process loads the model for itself, which is quicker than sending it the weights."""
        return Labeller, (self.path, self.language, self.device, self.precision, self.lexicon, self.line_breaks)

    def label(self, text: str, *, trees: bool = False) -> Document:
        """The sentences of running text, with their words and frames, and with `trees` their trees too."""
        return self._documents([whole_text(text)], trees)[0]

    def __call__(self, text: str, *, trees: bool = False) -> Document:
        return self.label(text, trees=trees)

    def pipe(self, texts: Iterable[str], *, trees: bool = False, jobs: int = 1) -> Iterator[Document]:
        """`label` for each text, lazily, in batches and in order. An error names its item, after those before it.

        With `jobs` above 1, that many processes share the batches, each with one thread and its own model.
        """
        check_texts(texts, "pipe")
        check_jobs(jobs)
        return map_texts(partial(self._documents, trees=trees), texts, jobs)

    def _documents(self, texts: Sequence[Sentence], trees: bool) -> list[Document]:
        documents = [list(self.split(whole.text)) for whole in texts]
        labelled = self.label_sentences(chain.from_iterable(documents), trees=trees)
        return [Document(islice(labelled, len(document))) for document in documents]

    def events(self, texts: Iterable[Any], *, min_score: float = 0.0, jobs: int = 1) -> list[Event]:
        """One flat row for each frame. A text with none, or a None or NaN, gives one row with no predicate."""
        check_texts(texts, "events")
        check_min_score(min_score)
        documents = self.pipe(map(document_text, texts), jobs=jobs)
        return [event for row, document in enumerate(documents) for event in events(document, row, min_score)]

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
        return self.label_batch([from_layers(text, words, tree, predicates)], trees=trees)[0]

    def label_sentences(
        self, sentences: Iterable[Sentence], *, trees: bool = False, split: bool = False
    ) -> Iterator[Sentence]:
        """`label_batch` for a stream of sentences, lazily and in order."""
        for batch in batches(map(checked_sentence, sentences)):
            yield from self.label_batch(batch, trees=trees, split=split)

    def label_batch(self, sentences: Sequence[Sentence], *, trees: bool = False, split: bool = False) -> list[Sentence]:
        """Label sentences with whatever layers they have.

        With `split`, each may be a record of several sentences. It stays one, and no role crosses a sentence's end.
        """
        if split:
            parts = [cut(record, self.split) for record in sentences]
            done = self.label_sentences(chain.from_iterable(parts), trees=trees)
            labelled = [joined(old, list(islice(done, len(new)))) for old, new in zip(sentences, parts, strict=True)]
        else:
            labelled = self._label(sentences, trees)
        return [LabelledSentence(*_fields(sentence)) for sentence in labelled]

    def _label(self, sentences: Sequence[Sentence], trees: bool) -> list[Sentence]:
        if isinstance(self.model, ParsingModel):
            return self.model.label(sentences, trees=trees)
        if self.language != "vi" or self.model.language != "vi" or all(sentence.tree for sentence in sentences):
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
        model = Labeller(None, "vi", self.device, self.precision, self.lexicon).model
        assert isinstance(model, ParsingModel)
        return model


def load(
    path: str | PathLike[str] | None = None,
    *,
    language: str = "vi",
    device: str = "auto",
    precision: str = "auto",
    lexicon: Iterable[str] | str | PathLike[str] | None = None,
    line_breaks: LineBreaks = "auto",
) -> Labeller:
    """Load a model by its folder or its Hugging Face Hub name, or else the embedded one for "vi" or "ml".

    `device` is "auto", "cpu", "cuda", "cuda:N" or "mps". `precision` is "float32", "bfloat16", or "auto" for bfloat16
    on hardware that has instructions for it. `lexicon` has words to keep whole, or names a file with one a line.
    With `line_breaks="end"` every line break ends a sentence, and with "wrap" only a blank line does.
    """
    from srl_neural.models.loading import model_folder

    if not isinstance(path, str | PathLike | None):
        raise WrongTypeError(f"load takes the path of a model's folder, not {type(path).__name__}")
    if not isinstance(lexicon, Iterable | PathLike | None):
        raise WrongTypeError(f"the lexicon is a list of words or a file, not {type(lexicon).__name__}")
    split_sentences("", line_breaks)  # refuse a wrong value before the model is loaded
    words = None if lexicon is None else Lexicon.of(lexicon)
    return Labeller(None if path is None else model_folder(path), language, device, precision, words, line_breaks)
