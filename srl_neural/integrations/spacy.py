"""The spaCy component `srl_neural`, which sets `doc._.frames` and `doc.spans["srl"]`."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from srl_neural.core.editing import moved
from srl_neural.core.sentence import Argument, Frame, Sentence, Span
from srl_neural.pipeline import Labeller, load

SPANS_KEY = "srl"
_STORED = "srl_neural.frames"  # in `doc.user_data`, as plain lists, which survive DocBin and other processes


def _plain(value: Any) -> Any:
    return [_plain(part) for part in value] if isinstance(value, tuple) else value


def _frames(doc: Doc) -> list[Frame]:
    return [
        Frame(Span(*predicate), tuple(Argument(*argument) for argument in arguments), (), *rest)
        for predicate, arguments, _, *rest in doc.user_data.get(_STORED, ())
    ]


Doc.set_extension("frames", getter=_frames, force=True)


def _annotate(doc: Doc, sentences: Sequence[Sentence]) -> Doc:
    frames = [moved(frame, sentence.offset) for sentence in sentences for frame in sentence.frames]
    doc.user_data[_STORED] = [_plain(frame) for frame in frames]
    spans = []
    for number, frame in enumerate(frames):
        for part in (Argument("predicate", *frame.predicate), *frame.arguments):
            # spaCy's tokens may not end where a span does; the frames keep the exact offsets.
            spans.append(doc.char_span(part.start, part.end, part.role, alignment_mode="expand", span_id=str(number)))
    doc.spans[SPANS_KEY] = spans
    return doc


class SrlComponent:
    def __init__(self, model: str | Path | None, **options: Any) -> None:
        self.model, self.options = model, options

    @cached_property
    def labeller(self) -> Labeller:
        """Loaded at first use: a saved pipeline is built from its config before `from_disk` says where its model is."""
        return load(self.model, **self.options)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            yield from map(_annotate, batch, self.labeller.pipe(doc.text for doc in batch))

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Copy a model of the user's into the pipeline, so that it loads on another machine."""
        Path(path).mkdir(parents=True, exist_ok=True)
        copy = Path(path, "model").resolve()
        source = self.labeller.path if self.model else None
        if source != copy:
            shutil.rmtree(copy, ignore_errors=True)
            if source:
                shutil.copytree(source, copy)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        if (copy := Path(path, "model").resolve()).is_dir():
            self.model = copy
            vars(self).pop("labeller", None)
        return self


@Language.factory(  # type: ignore[untyped-decorator]
    "srl_neural",
    default_config={"model": None, "language": "vi", "device": "auto", "lexicon": None, "line_breaks": "auto"},
    assigns=["doc._.frames", "doc.spans"],
)
def make_component(
    nlp: Language, name: str, model: str | None, language: str, device: str, lexicon: list[str] | None, line_breaks: str
) -> SrlComponent:
    return SrlComponent(model, language=language, device=device, lexicon=lexicon, line_breaks=line_breaks)
