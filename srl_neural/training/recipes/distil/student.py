"""A new syllable encoder whose embeddings start from what its teacher made of each syllable and pair."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import PositiveInt
from torch import Tensor

from srl_neural.models.encoders.syllables import SyllableEncoder, SyllableSettings, form, pair_keys
from srl_neural.training.recipes.text.examples import Example


class StudentSettings(SyllableSettings):
    syllables: PositiveInt = 12_000  # the commonest; the rest are unknown
    pairs: PositiveInt = 80_000


def _means(vectors: NDArray[np.float16], rows: NDArray[np.int64], table: Tensor) -> Tensor:
    """The mean vector for each row of `table`, drawn towards zero where it rests on few tokens."""
    width = min(table.shape[1], vectors.shape[1])
    sums = torch.zeros_like(table)
    sums[:, :width].index_add_(0, torch.from_numpy(rows), torch.from_numpy(vectors[:, :width]).float())
    return 0.5 * sums / (torch.bincount(torch.from_numpy(rows), minlength=len(table))[:, None] + 2)


@torch.no_grad()
def new_student(examples: Sequence[Example], settings: StudentSettings) -> SyllableEncoder:
    tokens = list(chain.from_iterable(example.tokens for example in examples))
    forms = {token: form(token) for token in set(tokens)}
    counts = Counter(map(forms.__getitem__, tokens))
    syllables = [syllable for syllable, count in counts.most_common(settings.syllables) if count >= 3]
    known = {syllable: index for index, syllable in enumerate(syllables, 1)}
    ids = np.array([known.get(forms[token], 0) for token in tokens])

    keys = pair_keys(ids)
    keys[np.cumsum([len(example.tokens) for example in examples])[:-1] - 1] = -1  # no pair spans two sentences
    seen, frequency = np.unique(keys[keys >= 0], return_counts=True)
    pairs = np.sort(seen[np.argsort(-frequency, kind="stable")[: min(settings.pairs, max((frequency >= 3).sum(), 1))]])
    pair_rows = np.where(np.isin(keys, pairs), np.searchsorted(pairs, keys) + 1, 0)

    encoder = SyllableEncoder(
        syllables, len(pairs), SyllableSettings(**settings.model_dump(exclude={"syllables", "pairs"}))
    )
    vectors = np.concatenate([example.vectors for example in examples if example.vectors is not None])
    encoder.pairs.copy_(torch.from_numpy(pairs))
    encoder.syllable_vectors.weight.copy_(_means(vectors, ids, encoder.syllable_vectors.weight))
    table = encoder.pair_vectors.weight
    table.copy_((_means(vectors[:-1], pair_rows, table) + _means(vectors[1:], pair_rows, table)) / 2)
    return encoder
