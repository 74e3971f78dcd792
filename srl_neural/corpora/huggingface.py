"""Corpora as Hugging Face `datasets`, and back. A row is a JSON Lines record."""

from collections.abc import Iterable, Mapping
from typing import Any

from srl_neural.core.errors import SrlError
from srl_neural.core.sentence import Sentence
from srl_neural.corpora import propbank
from srl_neural.corpora.labelled import load_corpus
from srl_neural.formats.jsonl import unlabelled_record


def to_dataset(sentences: Iterable[Sentence]) -> Any:
    """A `datasets.Dataset` with the same columns whatever layers the sentences have; a missing layer is null.

    The `id` column holds whole numbers if every id is one, and else strings. The records' other keys are columns too.
    """
    from datasets import Dataset, Features, List, Value

    records = list(map(unlabelled_record, sentences))
    text, number = Value("string"), Value("int64")
    span = {"text": text, "start": number, "end": number}
    argument = {"role": text, **span, "score": Value("float64"), "source": text, "root": text}
    frame = {"predicate": span, "arguments": List(argument), "unknown": List(span), "negated": Value("bool")}
    frame |= {"root": text, "lemma": text, "sense": text, "target": number}
    features = {
        "text": text,
        "frames": List(frame),
        "words": List(span | {"pos": text}),
        "tree": text,
        "offset": number,
    }
    names = [*features, "id", *(key for record in records for key in record)]
    columns = {name: [record.get(name) for record in records] for name in dict.fromkeys(names)}
    if {type(name) for name in columns["id"] if name is not None} != {int}:
        columns["id"] = [None if name is None else str(name) for name in columns["id"]]
        features["id"] = text
    try:
        others = Dataset.from_dict({name: column for name, column in columns.items() if name not in features})
    except (TypeError, ValueError, OverflowError) as error:
        raise SrlError(f"a key of the records has values of mixed types, which no column can hold: {error}") from None
    return Dataset.from_dict(columns, Features(features | dict(others.features)))


def from_dataset(rows: Iterable[Mapping[str, Any]]) -> list[Sentence]:
    return load_corpus(rows)


def propbank_dataset(fold: int, *, restored: bool = False) -> Any:
    """A `datasets.DatasetDict` with the benchmark's `train` and `test` splits for one fold."""
    from datasets import DatasetDict

    train = propbank.training_set(fold, restored=restored)
    return DatasetDict(train=to_dataset(train), test=to_dataset(propbank.test_set(fold)))
