"""Model-labelled news, laws, reviews, conversation and chat.

The package holds other people's sentences as an offset, a length and a hash; their text comes from the fetched
sources. Only model-written sentences are stored as text.
"""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal

from srl_neural.core.errors import InputError
from srl_neural.core.files import read_lines
from srl_neural.core.sentence import Sentence
from srl_neural.corpora.folder import corpus_path
from srl_neural.corpora.whole_sentences import frames_at, text_hash

Split = Literal["train", "dev", "test", "check"]
"""`check` is model-written, so it needs no download: the tests hold the embedded model to it."""

LABELS = Path(__file__).with_name("open_text_labels")
SOURCES = "open-text/sources"  # in the data folder


def join_labels(path: Path, *, fetched: bool = True) -> Iterator[tuple[str, Sentence]]:
    """The kind of text and the sentence for each line of a label file. Without `fetched`, only the model-written."""

    @cache
    def source_text(name: str) -> str:
        return corpus_path(f"{SOURCES}/{name}").read_bytes().decode()  # offsets count line ends as they are

    for number, line in enumerate(read_lines(path), 1):
        kind, text, rows = json.loads(line)
        if not isinstance(text, str):
            if not fetched:
                continue
            name, offset, length, digest = text
            text = source_text(name)[offset : offset + length]
            if text_hash(text) != digest:
                raise InputError(str(path), number, f"{name} is not the labelled text; run srl-neural data fetch again")
        yield kind, Sentence(text, frames=frames_at(text, rows), predicates_given=True)


def by_kind(split: Split) -> dict[str, list[Sentence]]:
    kinds: dict[str, list[Sentence]] = {}
    for kind, sentence in join_labels(LABELS / f"{split}.jsonl"):
        kinds.setdefault(kind, []).append(sentence)
    return kinds


def load(split: Split) -> list[Sentence]:
    """The sentences of a split with their frames. They have no words or trees."""
    return [sentence for _, sentence in join_labels(LABELS / f"{split}.jsonl")]


def model_written() -> list[Sentence]:
    """The training sentences that need no download."""
    return [sentence for _, sentence in join_labels(LABELS / "train.jsonl", fetched=False)]
