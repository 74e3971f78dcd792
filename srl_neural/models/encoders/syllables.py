"""The small encoder: embeddings of syllables, their spelling, their case and their pairs, under a BiLSTM."""

import re
import unicodedata
import zlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import NonNegativeInt, PositiveInt
from torch import Tensor, nn

from srl_neural.core.normalise import bare_letters, normalise, spelling
from srl_neural.core.tokens import is_emoticon, is_url
from srl_neural.models.encoders.base import Encoder
from srl_neural.models.nn.layers import LayerSettings, build_layers

_DIGIT = re.compile(r"\d")
_UNCASED, _LOWER, _TITLE, _UPPER = range(4)
_CASES = 4
_SPELLING_FEATURES = 16  # at most, for one token
# Training hides syllables and pairs at these rates, so that the model can read those that it has no vector for.
_SYLLABLE_DROPOUT, _PAIR_DROPOUT = 0.04, 0.1


class SyllableSettings(LayerSettings):
    syllable_size: PositiveInt = 128
    pair_size: PositiveInt = 56
    ngrams: NonNegativeInt = 0  # hash buckets for character n-grams; with 0, spelling is not looked at


def form(token: str) -> str:
    """A token's entry in the vocabulary: numbers by their pattern, all URLs as one and all emoji as one."""
    if is_emoticon(token):
        return "☺"
    if is_url(token):
        return "www"
    return _DIGIT.sub("0", normalise(token))


def spelling_features(syllable: str) -> list[str]:
    """The accents of a syllable, and the character n-grams of its bare letters, from both ends inwards."""
    letters = f"<{bare_letters(syllable)[:24]}>"
    accents = "".join(filter(unicodedata.combining, unicodedata.normalize("NFD", syllable[:24])))
    rhyme = syllable.lstrip("bcdđghklmnpqrstvx")[-6:]
    features = [f"´{accents}{'đ' in syllable}", f"~{rhyme}"]
    for at in range(len(letters) - 1):
        end = len(letters) - at
        features += [letters[at : at + 2], letters[max(end - 3, 0) : end], letters[at : at + 3], letters[end - 2 : end]]
    return list(dict.fromkeys(features))[:_SPELLING_FEATURES]


def pair_keys(ids: NDArray[np.int64], ends: NDArray[np.int64]) -> NDArray[np.int64]:
    """(tokens + 1,): a number for the pair that ends at each token, or -1 at the `ends` of sentences."""
    keys = np.full(len(ids) + 1, -1)
    keys[1:-1] = ids[:-1] << 20 | ids[1:]
    keys[ends] = -1
    return keys


def pair_rows(table: Tensor, keys: NDArray[np.int64]) -> Tensor:
    """The place from 1 of each key in the sorted `table`, or 0."""
    wanted = torch.as_tensor(keys, device=table.device)
    found = torch.searchsorted(table, wanted).clamp(max=len(table) - 1)
    return torch.where(table[found] == wanted, found + 1, 0)


def _table(rows: int, size: int) -> nn.Embedding:
    """Row 0 stands for whatever is unknown. Zeros are quicker to make than random weights that nobody uses."""
    table: nn.Embedding = nn.Embedding.from_pretrained(torch.zeros(rows + 1, size), freeze=False)
    return table


class SyllableEncoder(Encoder):
    """With `ngrams`, a syllable's vector is the sum of its own, its bare letters' and its character n-grams', and a
    pair's is the sum of its own and its bare letters'. So `khong`, `hok` and a typing slip all stay near `không`.
    """

    pairs: Tensor  # sorted `pair_keys` of syllables
    bare_pairs: Tensor  # and of their bare letters

    def __init__(self, syllables: Sequence[str], pairs: int, settings: SyllableSettings, bare_pairs: int = 0) -> None:
        super().__init__()
        self.settings = settings
        self.ids = {syllable: index for index, syllable in enumerate(syllables, 1)}
        self.bare_ids: dict[str, int] = {}
        self.register_buffer("pairs", torch.zeros(pairs, dtype=torch.int64))
        self.register_buffer("bare_pairs", torch.zeros(bare_pairs, dtype=torch.int64), persistent=bool(settings.ngrams))
        self.syllable_vectors = _table(len(syllables), settings.syllable_size)
        self.pair_vectors = _table(pairs, settings.pair_size)
        if settings.ngrams:
            self.bare_ids = {bare: index for index, bare in enumerate(dict.fromkeys(map(bare_letters, syllables)), 1)}
            self.bare_vectors = _table(len(self.bare_ids), settings.syllable_size)
            self.ngram_vectors = _table(settings.ngrams, settings.syllable_size)
            self.bare_pair_vectors = _table(bare_pairs, settings.pair_size)
        # A second set of rows is for sentences typed without accents, where `ban` may be `bạn` or `bán`.
        self.case_vectors = nn.Embedding(_CASES * (2 if settings.ngrams else 1), 16)
        self.layers = build_layers(settings.syllable_size + 2 * settings.pair_size + 16, settings)
        self.size = self.layers.size
        self._code = lru_cache(maxsize=1 << 16)(self._look_up)

    def describe(self) -> dict[str, Any]:
        sizes = {"pairs": len(self.pairs), "bare_pairs": len(self.bare_pairs), "settings": self.settings.model_dump()}
        return {"type": "syllables", "syllables": list(self.ids), **sizes}

    @classmethod
    def from_description(cls, description: dict[str, Any]) -> Self:
        settings = SyllableSettings(**description["settings"])
        return cls(description["syllables"], description["pairs"], settings, description.get("bare_pairs", 0))

    def _look_up(self, token: str) -> bytes:
        """One row of integers: the syllable, its bare letters, its case, whether it has accents, and its n-grams."""
        text, syllable = spelling(token), form(token)
        if text.islower():
            case = _LOWER
        elif text.isupper() and len(text) > 1:
            case = _UPPER
        else:
            case = _UNCASED if text == text.lower() else _TITLE
        bare = bare_letters(syllable)
        row = [self.ids.get(syllable, 0), self.bare_ids.get(bare, 0), case, bare != syllable]
        if buckets := self.settings.ngrams:
            row += [1 + zlib.crc32(part.encode(errors="replace")) % buckets for part in spelling_features(syllable)]
        return np.array(row + [0] * (4 + _SPELLING_FEATURES - len(row)), np.int64).tobytes()

    def _hidden(self, ids: NDArray[np.int64], rate: float, value: int) -> NDArray[np.int64]:
        return np.where(torch.rand(len(ids)).numpy() < rate, value, ids) if self.training else ids

    def _embed(self, sentences: Sequence[Sequence[str]], lengths: NDArray[np.int64]) -> Tensor:
        """(tokens, input size)"""

        def tensor(array: NDArray[np.int64]) -> Tensor:
            return torch.as_tensor(array, device=self.pairs.device)

        places: dict[str, int] = {}  # each distinct token is looked up once
        tokens = np.array([places.setdefault(token, len(places)) for token in chain.from_iterable(sentences)])
        codes = np.frombuffer(bytearray().join(map(self._code, places)), np.int64).reshape(len(places), -1)
        ids, bare_ids, cases, accented = codes[tokens, :4].T
        ends = lengths.cumsum()

        def sentences_without(flags: NDArray[Any]) -> NDArray[np.bool_]:
            return np.repeat(~np.logical_or.reduceat(flags, ends - lengths), lengths)

        # In a sentence that is all capitals, a capital does not mark a name.
        cases = np.where(sentences_without(cases == _LOWER) & (cases != _UNCASED), _LOWER, cases)
        ids = self._hidden(ids, _SYLLABLE_DROPOUT, 0)
        vectors = self.syllable_vectors(tensor(ids))
        pairs = self.pair_vectors(pair_rows(self.pairs, self._hidden(pair_keys(ids, ends), _PAIR_DROPOUT, -1)))
        if self.settings.ngrams:
            ngrams = nn.functional.embedding_bag(tensor(codes[:, 4:]), self.ngram_vectors.weight, padding_idx=0)
            bare_ids = np.where(ids == 0, self._hidden(bare_ids, 0.3, 0), bare_ids)
            vectors = vectors + self.bare_vectors(tensor(bare_ids)) + ngrams.index_select(0, tensor(tokens))
            keys = self._hidden(pair_keys(bare_ids, ends), _PAIR_DROPOUT, -1)
            pairs = pairs + self.bare_pair_vectors(pair_rows(self.bare_pairs, keys))
            cases = cases + _CASES * sentences_without(accented)
        return torch.cat([vectors, pairs[:-1], pairs[1:], self.case_vectors(tensor(cases))], -1)

    def forward(self, sentences: Sequence[Sequence[str]]) -> Tensor:
        lengths = np.array([len(tokens) for tokens in sentences])
        embedded, ends = self._embed(sentences, lengths), lengths.cumsum()
        # Padding repeats the last token; the layers never let it reach a real one.
        steps = np.arange(lengths.max())
        places = np.minimum(ends - lengths + steps[:, None], ends - 1)  # (length, batch), the BiLSTM's own layout
        rows, columns = np.nonzero(steps < lengths[:, None])
        places, lengths_there, kept = (
            torch.as_tensor(array, device=embedded.device) for array in (places, lengths, columns * len(lengths) + rows)
        )
        vectors: Tensor = self.layers(nn.functional.embedding(places, embedded).transpose(0, 1), lengths_there)
        return vectors.transpose(0, 1).flatten(0, 1).index_select(0, kept)
