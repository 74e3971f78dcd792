"""Model-labelled frames for every predicate of 2,786 treebank sentences.

The package holds the labels alone, as offsets with a hash of the text; the text comes from the fetched treebank.
"""

import hashlib
import json
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from srl_neural.core.errors import InputError
from srl_neural.core.files import read_lines
from srl_neural.core.sentence import Argument, Frame, Sentence, Span
from srl_neural.corpora import treebank

Split = Literal["train", "dev", "test"]
_LABELS = Path(__file__).with_name("whole_sentence_labels")


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def frames_at(text: str, rows: list[Any]) -> tuple[Frame, ...]:
    """Frames from their stored form: `[start, end, [[role, start, end], ...]]` for each predicate."""
    return tuple(
        Frame(Span(text[start:end], start, end), tuple(Argument(role, text[a:b], a, b) for role, a, b in arguments))
        for start, end, arguments in rows
    )


def load(split: Split) -> list[Sentence]:
    """The sentences of a split with their words, trees and frames."""
    path = _LABELS / f"{split}.jsonl"
    trees = treebank.sentences()
    sentences = []
    for number, line in enumerate(read_lines(path), 1):
        source, digest, rows = json.loads(line)
        if source not in trees or text_hash(text := trees[source].text) != digest:
            raise InputError(str(path), number, f"{source} is not the labelled text; run srl-neural data fetch again")
        sentences.append(replace(trees[source], frames=frames_at(text, rows), predicates_given=True, id=source))
    return sentences
