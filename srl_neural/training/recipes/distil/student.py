"""A new syllable encoder whose embeddings start from the teacher's mean vector of each syllable and pair."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import PositiveInt
from torch import Tensor, nn

from srl_neural.core.normalise import bare_letters
from srl_neural.models.encoders.syllables import SyllableEncoder, SyllableSettings, form, pair_keys, pair_rows
from srl_neural.training.recipes.text.examples import Example
from srl_neural.training.recipes.text.noise import TEEN_SPELLINGS

_LEAST = 3  # occurrences that earn a vector


class StudentSettings(SyllableSettings):
    ngrams: PositiveInt = 8192
    syllables: PositiveInt = 12_000  # the commonest, to which their bare letters and teen spellings are added
    pairs: PositiveInt = 50_000
    bare_pairs: PositiveInt = 100_000


def _commonest(keys: NDArray[np.int64], most: int) -> Tensor:
    seen, counts = np.unique(keys[keys >= 0], return_counts=True)
    kept = np.argsort(-counts, kind="stable")[: min(most, max((counts >= _LEAST).sum(), 1))]
    return torch.from_numpy(np.sort(seen[kept]))


def _fill(tables: Sequence[tuple[nn.Embedding, Tensor]], vectors: Tensor) -> None:
    """Give each table's rows the mean of what the tables before it leave of `vectors`, shrunk where data is thin."""
    width = min(tables[0][0].embedding_dim, vectors.shape[1])
    left = vectors[:, :width].float().mul_(0.5)
    for table, rows in tables:
        weight = table.weight[:, :width]
        weight.index_add_(0, rows, left).div_(torch.bincount(rows, minlength=len(weight))[:, None] + 2)
        left -= weight[rows]


@torch.no_grad()
def new_student(examples: Sequence[Example], settings: StudentSettings) -> SyllableEncoder:
    tokens = list(chain.from_iterable(example.tokens for example in examples))
    forms = {token: form(token) for token in set(tokens)}
    counts = Counter(map(forms.__getitem__, tokens))
    common = [syllable for syllable, count in counts.most_common(settings.syllables) if count >= _LEAST]
    typed = [*map(bare_letters, common[:3000]), *chain.from_iterable(TEEN_SPELLINGS.values())]
    syllables = list(dict.fromkeys(common + typed))
    own_settings = SyllableSettings(**settings.model_dump(include=set(SyllableSettings.model_fields)))
    vocabulary = SyllableEncoder(syllables, 1, own_settings)
    codes = {t: (vocabulary.ids.get(s, 0), vocabulary.bare_ids.get(bare_letters(s), 0)) for t, s in forms.items()}
    ids, bare_ids = np.array(list(map(codes.__getitem__, tokens))).T
    ends = np.cumsum([len(example.tokens) for example in examples])
    keys, bare_keys = pair_keys(ids, ends), pair_keys(bare_ids, ends)
    pairs, bare_pairs = _commonest(keys, settings.pairs), _commonest(bare_keys, settings.bare_pairs)

    encoder = SyllableEncoder(syllables, len(pairs), own_settings, len(bare_pairs))
    encoder.pairs.copy_(pairs)
    encoder.bare_pairs.copy_(bare_pairs)
    vectors = torch.from_numpy(np.concatenate([e.vectors for e in examples if e.vectors is not None]))
    _fill([(encoder.bare_vectors, torch.tensor(bare_ids)), (encoder.syllable_vectors, torch.tensor(ids))], vectors)
    vectors = vectors[:, : settings.pair_size]
    _fill(
        [
            (encoder.bare_pair_vectors, pair_rows(bare_pairs, bare_keys[1:-1])),
            (encoder.pair_vectors, pair_rows(pairs, keys[1:-1])),
        ],
        (vectors[:-1] + vectors[1:]) / 2,
    )
    return encoder
