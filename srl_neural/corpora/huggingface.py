"""Corpora as Hugging Face `datasets`, and back. A row is a JSON Lines record."""

from collections.abc import Iterable, Mapping
from typing import Any

from srl_neural.core.sentence import Sentence
from srl_neural.corpora import propbank
from srl_neural.corpora.labelled import load_corpus
from srl_neural.formats.jsonl import to_record


def to_dataset(sentences: Iterable[Sentence]) -> Any:
    """A `datasets.Dataset` with the same columns whatever layers the sentences have; a missing layer is null."""
    from datasets import Dataset, Features, List, Value

    text, number = Value("string"), Value("int64")
    span = {"text": text, "start": number, "end": number}
    argument = {"role": text, **span, "score": Value("float64"), "source": text}
    frame = {"predicate": span, "arguments": List(argument), "unknown": List(span)}
    columns = {"text": text, "frames": List(frame), "words": List(span | {"pos": text}), "tree": text, "offset": number}
    # No frames at all, unlike an empty list, leaves the predicates for a labeller to find.
    records = [to_record(s) | ({} if s.frames or s.predicates_given else {"frames": None}) for s in sentences]
    return Dataset.from_dict({name: [record.get(name) for record in records] for name in columns}, Features(columns))


def from_dataset(rows: Iterable[Mapping[str, Any]]) -> list[Sentence]:
    return load_corpus(rows)


def propbank_dataset(fold: int, *, restored: bool = False) -> Any:
    """A `datasets.DatasetDict` with the benchmark's `train` and `test` splits for one fold."""
    from datasets import DatasetDict

    train = propbank.training_set(fold, restored=restored)
    return DatasetDict(train=to_dataset(train), test=to_dataset(propbank.test_set(fold)))
