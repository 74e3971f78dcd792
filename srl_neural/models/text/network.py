"""One encoder with a head for each layer of a sentence: word edges, POS, predicates, phrases and roles."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import PositiveInt
from torch import Tensor, nn

from srl_neural.core.labels import WORD_TAGS
from srl_neural.core.settings import Section
from srl_neural.models.encoders.base import Encoder
from srl_neural.models.nn.layers import LayerSettings
from srl_neural.models.nn.tagger import REACH, Tagger
from srl_neural.models.text.parser import Parser
from srl_neural.models.text.tokeniser import Tokeniser

Indices = NDArray[np.int64]
_FAR = 12  # distances from the predicate above this share one vector


class HeadSettings(Section):
    word_size: PositiveInt = 256
    unit_size: PositiveInt = 192
    parser_size: PositiveInt = 128
    tagger: LayerSettings = LayerSettings()


class Windows(NamedTuple):
    """The words that the tagger reads for each predicate, as rows of a batch's words. Each field is (predicates,)."""

    low: Indices
    first: Indices  # the predicate is `first` to `last` (exclusive)
    last: Indices
    high: Indices

    @classmethod
    def around(cls, first: Indices, last: Indices, sentence_starts: Indices, reach: int = REACH) -> "Windows":
        """`sentence_starts` has the row of each sentence's first word, and then the number of rows."""
        sentence = np.searchsorted(sentence_starts, first, side="right")
        low = np.maximum(sentence_starts[sentence - 1], first - reach)
        return cls(low, first, last, np.minimum(sentence_starts[sentence], last + reach))

    def take(self, rows: Sequence[int]) -> "Windows":
        return Windows(*(column[rows] for column in self))


class TextNetwork(nn.Module):
    def __init__(
        self,
        encoder: Encoder,
        roles: Sequence[str],
        phrases: Sequence[str],
        settings: HeadSettings,
        pos_tags: Sequence[str] = WORD_TAGS,
        tokeniser: Tokeniser | None = None,
    ) -> None:
        """`phrases` and `pos_tags` are empty if the training corpus had none."""
        super().__init__()
        self.encoder, self.roles, self.settings = encoder, list(roles), settings
        self.pos_tags, self.tokeniser = list(pos_tags), tokeniser or Tokeniser()
        self.word_starts = nn.Linear(encoder.size, 1)
        self.word_vectors = nn.Linear(2 * encoder.size, settings.word_size)
        self.word_tags = nn.Linear(settings.word_size, max(len(pos_tags), 1))
        self.predicates = nn.Linear(settings.word_size, 3)  # the IOB2 tags O, B and I
        self.parser = Parser(settings.word_size, settings.parser_size, phrases)
        self.as_unit = nn.Linear(settings.word_size, 2 * settings.unit_size)
        self.as_predicate = nn.Linear(settings.word_size, 2 * settings.unit_size)
        self.distances = nn.Embedding(2 * _FAR + 1, settings.unit_size)
        nn.init.normal_(self.distances.weight, std=0.3)
        self.tagger = Tagger(settings.unit_size, len(roles), settings.tagger)

    @property
    def device(self) -> torch.device:
        return self.word_starts.weight.device

    def words(self, tokens: Tensor, firsts: Indices) -> Tensor:
        """(words, word_size) from the first and last token of each word. `firsts` are rows of `tokens`."""
        edges = np.stack([firsts, np.append(firsts[1:], len(tokens)) - 1], 1).ravel()
        ends = tokens.index_select(0, torch.as_tensor(edges, device=tokens.device)).view(len(firsts), -1)
        return nn.functional.leaky_relu(self.word_vectors(ends), 0.1)

    def units(self, words: Tensor, windows: Windows) -> tuple[Tensor, Tensor, Tensor]:
        """The tagger's input: each word of a window, mixed with its predicate and their distance.

        Returns vectors (predicates, length, unit_size), lengths (predicates,), and the mask (predicates, length) of
        the padding and the predicate itself.
        """
        low, first, last, high = (column[:, None] for column in windows)
        rows = low + np.arange((high - low).max())
        distance = (rows - rows.clip(first, last - 1)).clip(-_FAR, _FAR)
        # A word is projected once, however many windows hold it.
        distinct, inverse = np.unique(np.minimum(rows, high - 1), return_inverse=True)
        arrays = (distinct, inverse, distance + _FAR, windows.first, windows.high - windows.low)
        used, places, distances, predicates, lengths = (torch.as_tensor(a, device=words.device) for a in arrays)
        word, word_factor = nn.functional.embedding(places, self.as_unit(words.index_select(0, used))).chunk(2, -1)
        verb, verb_factor = self.as_predicate(words.index_select(0, predicates))[:, None].chunk(2, -1)
        units = torch.addcmul(word + verb, word_factor, verb_factor) + self.distances(distances).to(word.dtype)
        return units, lengths, torch.as_tensor((distance == 0) | (rows >= high), device=words.device)
