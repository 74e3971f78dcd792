"""The small encoder: embeddings of syllables, of their case and of syllable pairs, under a BiLSTM."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import PositiveInt
from torch import Tensor, nn

from srl_neural.core.normalise import normalise, spelling
from srl_neural.models.encoders.base import Encoder
from srl_neural.models.nn.layers import LayerSettings, build_layers

_DIGIT = re.compile(r"\d")
_UNCASED, _LOWER, _TITLE, _UPPER = range(4)
_CASES = 4
_UNKNOWN_RATE = 0.03  # in training, so that unknown syllables have a useful vector
_UNPAIRED_RATE = 0.15  # so that a word whose pair is not in the table is still read
_LOWERED_RATE = 0.1  # so that text typed without capitals works


class SyllableSettings(LayerSettings):
    syllable_size: PositiveInt = 128
    pair_size: PositiveInt = 56


def form(token: str) -> str:
    """What the vocabulary knows a token by: numbers by their pattern, all addresses as one and all emoji as one."""
    if unicodedata.category(token[0]) == "So":
        return "☺"
    if len(token) > 4 and ("@" in token or "://" in token or token[:4].lower() == "www."):
        return "www"
    return _DIGIT.sub("0", normalise(token))


def pair_keys(ids: NDArray[np.int64]) -> NDArray[np.int64]:
    """One number for each two neighbours in `ids`."""
    return ids[:-1] << 20 | ids[1:]


class SyllableEncoder(Encoder):
    pairs: Tensor

    def __init__(self, syllables: Sequence[str], pairs: int, settings: SyllableSettings) -> None:
        super().__init__()
        self.settings = settings
        self.ids = {syllable: index for index, syllable in enumerate(syllables, 1)}  # 0 is unknown
        self.register_buffer("pairs", torch.zeros(pairs, dtype=torch.int64))  # sorted `pair_keys`
        self.syllable_vectors = nn.Embedding.from_pretrained(
            torch.zeros(len(syllables) + 1, settings.syllable_size), freeze=False
        )
        self.pair_vectors = nn.Embedding.from_pretrained(torch.zeros(pairs + 1, settings.pair_size), freeze=False)
        self.case_vectors = nn.Embedding(_CASES, 16)
        self.layers = build_layers(settings.syllable_size + 2 * settings.pair_size + 16, settings)
        self.size = self.layers.size
        self._code = lru_cache(maxsize=1 << 16)(self._look_up)

    def describe(self) -> dict[str, Any]:
        sizes = {"pairs": len(self.pairs), "settings": self.settings.model_dump()}
        return {"type": "syllables", "syllables": list(self.ids), **sizes}

    @classmethod
    def from_description(cls, description: dict[str, Any]) -> Self:
        return cls(description["syllables"], description["pairs"], SyllableSettings(**description["settings"]))

    def _look_up(self, token: str) -> int:
        """A token's syllable and case in one number."""
        text = spelling(token)
        if text.islower():
            case = _LOWER
        elif text.isupper() and len(text) > 1:
            case = _UPPER
        else:
            case = _UNCASED if text == text.lower() else _TITLE
        return self.ids.get(form(token), 0) * _CASES + case

    def forward(self, sentences: Sequence[Sequence[str]]) -> Tensor:
        device = self.pairs.device
        lengths = np.array([len(tokens) for tokens in sentences])
        ends = lengths.cumsum()
        ids, cases = np.divmod(np.fromiter(map(self._code, chain.from_iterable(sentences)), np.int64), _CASES)
        lowered = ~np.logical_or.reduceat(cases == _LOWER, ends - lengths)  # text in capitals says nothing by them
        if self.training:
            lowered |= torch.rand(len(lengths)).numpy() < _LOWERED_RATE
            ids[torch.rand(len(ids)).numpy() < _UNKNOWN_RATE] = 0
        cases[np.repeat(lowered, lengths) & (cases != _UNCASED)] = _LOWER
        keys = np.pad(pair_keys(ids), 1, constant_values=-1)  # keys[k] is the pair that ends at token k
        keys[ends] = -1
        if self.training:
            keys[torch.rand(len(keys)).numpy() < _UNPAIRED_RATE] = -1

        # Padding repeats the last token; the layers never let it reach a real one.
        steps = np.arange(lengths.max())
        places = np.minimum((ends - lengths)[:, None] + steps, ends[:, None] - 1)
        wanted = torch.as_tensor(keys, device=device)
        found = torch.searchsorted(self.pairs, wanted).clamp(max=len(self.pairs) - 1)
        pairs = torch.where(self.pairs[found] == wanted, found + 1, 0)
        sides = torch.as_tensor(places[..., None] + [0, 1], device=device)
        embedded = [
            self.syllable_vectors(torch.as_tensor(ids[places], device=device)),
            self.pair_vectors(pairs[sides]).flatten(2),
            self.case_vectors(torch.as_tensor(cases[places], device=device)),
        ]
        vectors: Tensor = self.layers(torch.cat(embedded, -1), torch.as_tensor(lengths, device=device))
        rows, columns = np.nonzero(steps < lengths[:, None])
        by_step = vectors.transpose(0, 1).flatten(0, 1)  # the BiLSTM's own layout, so this copies nothing
        return by_step.index_select(0, torch.as_tensor(columns * len(lengths) + rows, device=device))
