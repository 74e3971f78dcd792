"""Checking what a Python program passes to the labeller, so that each mistake gets an error that says what to do."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from numbers import Integral, Real
from os import PathLike
from typing import Any, TypeVar

from srl_neural.core.errors import InputError, SrlError
from srl_neural.core.sentence import Sentence
from srl_neural.core.workers import scheduled
from srl_neural.formats.batches import batches

Result = TypeVar("Result")


class WrongTypeError(SrlError, TypeError):
    """An argument that is not what the labeller takes."""


class ItemError(InputError):
    """A text among many that cannot be labelled. Its `source` is its place, as in `texts[3]`."""


class ItemTypeError(ItemError, TypeError):
    """An item that is no string."""


def check_texts(texts: object, method: str) -> None:
    """Refuse what can be iterated but would not give texts: a table gives its column names, a string its letters."""
    kind = type(texts).__name__
    if isinstance(texts, str):
        advice = "use label for one" if method == "pipe" else "for one, pass [text]"
        raise WrongTypeError(f"{method} takes many texts; {advice}")
    if isinstance(texts, Mapping):
        raise WrongTypeError(f'{method} takes texts, not a {kind}; pass its texts, as in data["text"] or data.values()')
    if hasattr(type(texts), "columns") or hasattr(type(texts), "column_names"):
        raise WrongTypeError(f'{method} takes texts, not a whole {kind}; pass its column of texts, as in table["text"]')
    iterable = isinstance(texts, Iterable) or hasattr(texts, "__getitem__")
    if not iterable or isinstance(texts, bytes | PathLike):
        raise WrongTypeError(f"{method} takes a list or other iterable of strings, not {kind}")


def check_min_score(min_score: object) -> None:
    if not isinstance(min_score, Real) or not 0 <= float(min_score) <= 1:
        raise SrlError(f"the lowest score must be a probability from 0 to 1, not {min_score!r}")


def check_jobs(jobs: object) -> None:
    if not isinstance(jobs, Integral) or int(jobs) < 1:
        raise SrlError(f"jobs is the number of processes, 1 or more, not {jobs!r}")


def whole_text(text: object) -> Sentence:
    if not isinstance(text, str):
        advice = '; fill empty cells with ""' if text is None or isinstance(text, float) else ""
        raise WrongTypeError(f"expected a string to label, not {type(text).__name__}{advice}")
    return Sentence(text)


def checked_sentence(sentence: object) -> Sentence:
    if not isinstance(sentence, Sentence):
        raise WrongTypeError(f"expected a Sentence, not {type(sentence).__name__}; pipe takes strings")
    return sentence


def from_layers(text: Any, words: Any, tree: Any, predicates: Any) -> Sentence:
    """The sentence that the arguments of `label_sentence` describe."""
    from srl_neural.formats.jsonl import from_record

    try:
        frames = None if predicates is None else [{"predicate": {"start": a, "end": b}} for a, b in predicates]
    except (TypeError, ValueError):
        raise WrongTypeError("predicates takes pairs of character offsets, as in [(4, 8)]") from None
    if words is not None and (isinstance(words, str) or not isinstance(words, Iterable)):
        raise WrongTypeError('words takes a list of strings, as in ["Học_sinh", "đọc"]')
    return from_record({"text": text, "words": None if words is None else list(words), "tree": tree, "frames": frames})


def _whole_texts(texts: Iterable[object]) -> Iterator[Sentence]:
    for place, text in enumerate(texts):
        try:
            yield whole_text(text)
        except WrongTypeError as error:
            raise ItemTypeError(f"texts[{place}]", None, str(error)) from None


def _map_batch(
    work: Callable[[list[Sentence]], list[Result]],
    batch: list[Sentence],
    first: int,
    result: Callable[[], list[Result]],
) -> Iterator[Result]:
    try:
        results = result()
    except SrlError as error:
        if len(batch) == 1:
            raise ItemError(f"texts[{first}]", None, str(error)) from None
    else:
        yield from results
        return
    middle = len(batch) // 2  # some text was refused: find it by halves, and keep those before it
    for half, place in ((batch[:middle], first), (batch[middle:], first + middle)):
        yield from _map_batch(work, half, place, partial(work, half))


def map_texts(work: Callable[[list[Sentence]], list[Result]], texts: Iterable[object], jobs: int) -> Iterator[Result]:
    """The result for each text, from `work` on batches of them. An error names its text and follows those before it."""
    first = 0
    for batch, result in scheduled(work, batches(_whole_texts(texts)), jobs):
        yield from _map_batch(work, batch, first, result)
        first += len(batch)
