"""The folds of a cross-validation: the PropBank's own ten, or any number cut from a user's corpus."""

import hashlib
import re
from collections.abc import Sequence
from typing import Any

from srl_neural.core.errors import SrlError
from srl_neural.core.files import embedded_model
from srl_neural.core.normalise import text_key
from srl_neural.core.sentence import Sentence
from srl_neural.corpora import propbank
from srl_neural.corpora.folder import corpus_path, data_folder
from srl_neural.training.stamp import corpus_hash, files_hash


class PropBankFolds:
    count = len(propbank.FOLDS)

    def test(self, fold: int) -> list[Sentence]:
        return propbank.test_set(fold)

    def training(self, fold: int) -> dict[str, Any]:
        """The arguments of `train` that leave out a fold."""
        return {"fold": fold}

    def facts(self) -> dict[str, Any]:
        """What must stay the same for finished folds to be kept."""
        folds = [corpus_path(f"propbank/set_{fold}.txt") for fold in propbank.FOLDS]
        return {"corpus": files_hash([*folds, data_folder() / "treebank"])}  # which has the names to restore


class CorpusFolds:
    """Sentences with the same text share a fold, so none is tested on after being trained on. No seed moves them."""

    def __init__(self, sentences: Sequence[Sentence], count: int) -> None:
        keys = [hashlib.sha256(text_key(sentence.text).encode()).digest() for sentence in sentences]
        labelled = {key for key, s in zip(keys, sentences, strict=True) if any(f.arguments for f in s.frames)}
        if not 2 <= count <= len(labelled):
            raise SrlError(f"--k must be from 2 to the number of different labelled sentences, {len(labelled)}")
        order = sorted(set(keys), key=lambda key: (key not in labelled, key))
        folds = {key: place % count for place, key in enumerate(order)}
        self.count, self.sentences, self.folds = count, sentences, [folds[key] for key in keys]

    def test(self, fold: int) -> list[Sentence]:
        return [sentence for sentence, own in zip(self.sentences, self.folds, strict=True) if own == fold]

    def training(self, fold: int) -> dict[str, Any]:
        return {"data": [sentence for sentence, own in zip(self.sentences, self.folds, strict=True) if own != fold]}

    def facts(self) -> dict[str, Any]:
        parser = None if all(sentence.tree for sentence in self.sentences) else files_hash([embedded_model()])
        return {"corpus": corpus_hash(self.sentences), "number of folds": self.count, "embedded model": parser}


Folds = PropBankFolds | CorpusFolds


def parse_folds(text: str, count: int = PropBankFolds.count) -> list[int]:
    """Read a list such as `0,3-5`, or `all`."""
    folds: set[int] = set()
    for part in text.split(","):
        match = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", f"0-{count - 1}" if part == "all" else part.strip())
        if not match or not int(match[1]) <= int(match[2] or match[1]) < count:
            raise SrlError(f"--folds takes folds from 0 to {count - 1}, such as 0,3-5, not {text!r}")
        folds.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return sorted(folds)
