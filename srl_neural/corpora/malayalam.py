"""Model-labelled Malayalam news and conversation, with whole phrases as karakas. It is stored as the open text is."""

from pathlib import Path
from typing import Literal

from srl_neural.core.sentence import Sentence
from srl_neural.corpora.open_text import join_labels

Split = Literal["train", "extra", "test"]
"""`extra` is for training only: more news, and model-written sentences with the karakas that news seldom has."""

_LABELS = Path(__file__).with_name("malayalam_labels")


def with_kinds(split: Split) -> list[tuple[str, Sentence]]:
    return list(join_labels(_LABELS / f"{split}.jsonl"))


def load(split: Split) -> list[Sentence]:
    return [sentence for _, sentence in with_kinds(split)]
