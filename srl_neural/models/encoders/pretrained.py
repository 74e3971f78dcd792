"""Any Hugging Face encoder as an `Encoder`. All glue to transformers is here."""

import base64
import logging
import re
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import accumulate, chain
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
import transformers
from torch import Tensor

from srl_neural.core.errors import SrlError
from srl_neural.core.normalise import spelling, unescape
from srl_neural.models.encoders.base import Encoder
from srl_neural.models.nn.batching import padded

_MAX_PIECES = 8  # of one token; the first few of a long URL are enough to tell its role
_MAX_WINDOW = 256  # pieces
_JOINED_WORD = re.compile(r"[^\W\d_]+(?:_[^\W\d_]+)+(?:@@)?")
_LEAST_JOINED_SHARE = 0.002  # of the vocabulary of an encoder that was trained on segmented text


@contextmanager
def _quiet() -> Iterator[None]:
    """Hide the report on unused weights: leaving out the top layers and the language-model head is intended."""
    level, bars = transformers.logging.get_verbosity(), transformers.logging.is_progress_bar_enabled()
    transformers.logging.set_verbosity(logging.ERROR)
    transformers.logging.disable_progress_bar()
    try:
        yield
    finally:
        transformers.logging.set_verbosity(level)
        if bars:
            transformers.logging.enable_progress_bar()


def _keep_layers(config: Any, layers: int) -> None:
    total = config.num_hidden_layers
    if layers < total and getattr(config, "num_hidden_groups", 1) > 1:
        raise ValueError("its layers share weights in groups, so it cannot be cut; leave out `layers`")
    for key, value in list(vars(config).items()):  # settings with one entry a layer, as ModernBERT's `layer_types`
        if ("layer" in key or "attention" in key) and isinstance(value, list) and len(value) == total:
            setattr(config, key, value[:layers])
    config.num_hidden_layers = min(layers, total)


def _freeze(model: Any, frozen_layers: int) -> None:
    """Train only the numbered layers from `frozen_layers` up."""
    total, depths = model.config.num_hidden_layers, set()
    for path, parameter in model.named_parameters():
        depth = next((int(part) for part in path.split(".") if part.isdigit()), -1)
        parameter.requires_grad = depth >= frozen_layers
        depths.add(depth)
    if frozen_layers > total:
        raise ValueError(f"frozen_layers is {frozen_layers}, but it has only {total} layers")
    if 0 < frozen_layers < total and total - 1 not in depths:
        raise ValueError("its layers share their weights, so some cannot be frozen; leave out frozen_layers")


def _was_trained_on_words(tokenizer: Any) -> bool:
    vocabulary = tokenizer.get_vocab()
    return sum(bool(_JOINED_WORD.fullmatch(piece)) for piece in vocabulary) >= _LEAST_JOINED_SHARE * len(vocabulary)


class PretrainedEncoder(Encoder):
    """A token's vector is that of its first subword piece. Tokens are cut one by one, so no word IDs are needed.

    With `reads_words`, tokens are whole words, whose syllables the encoder wants joined by `_`. With `verbatim`,
    they reach the tokenizer as they stand, without the normalisation of Vietnamese spelling.
    """

    def __init__(self, model: Any, tokenizer: Any, *, reads_words: bool = False, verbatim: bool = False) -> None:
        super().__init__()
        self.model, self.tokenizer, self.reads_words, self.verbatim = model, tokenizer, reads_words, verbatim
        self.size = model.config.hidden_size
        opening = tokenizer.cls_token_id if tokenizer.cls_token_id is not None else tokenizer.bos_token_id
        closing = tokenizer.sep_token_id if tokenizer.sep_token_id is not None else tokenizer.eos_token_id
        self._opening, self._closing = ([] if piece is None else [piece] for piece in (opening, closing))
        positions = getattr(model.config, "max_position_embeddings", _MAX_WINDOW)
        self._window = min(positions - 2, tokenizer.model_max_length, _MAX_WINDOW) - 2  # RoBERTa skips two positions
        self._pieces = lru_cache(maxsize=1 << 16)(self._cut)

    @classmethod
    def download(
        cls,
        name: str,
        layers: int | None = None,
        frozen_layers: int = 0,
        *,
        language: str = "vi",
        words_given: bool = False,
    ) -> Self:
        """Load a model by name or folder, keeping its first `layers`. Its embeddings never train.

        `words_given` says that the caller has segmented text. What could not train or be saved is refused now.
        """
        try:
            with _quiet():
                config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
                if config.is_encoder_decoder:
                    raise ValueError("it is an encoder with a decoder; choose an encoder alone, such as XLM-R")
                tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
                reads_words = language == "vi" and _was_trained_on_words(tokenizer)
                if reads_words and not words_given:
                    raise ValueError(
                        "it reads words joined by _, and a model of raw text has only syllables until it has run; "
                        'use it with kind = "chunks", or choose an encoder of syllables, such as XLM-R'
                    )
                if layers:
                    _keep_layers(config, layers)
                model = transformers.AutoModel.from_pretrained(
                    name, config=config, dtype=torch.float32, trust_remote_code=False
                )
                _freeze(model, frozen_layers)
                encoder = cls(model, tokenizer, reads_words=reads_words, verbatim=language != "vi")
                with torch.no_grad():
                    encoder([["a"]])
                encoder.describe()
        except Exception as error:  # each architecture fails in its own way
            cause = str(error).strip().partition("\n")[0] or type(error).__name__
            raise SrlError(f"cannot use the encoder {name!r}: {cause}") from error
        return encoder

    def describe(self) -> dict[str, Any]:
        with tempfile.TemporaryDirectory() as folder:
            self.tokenizer.save_pretrained(folder)
            self.model.config.save_pretrained(folder)
            files = {p.name: base64.b64encode(zlib.compress(p.read_bytes())).decode() for p in Path(folder).iterdir()}
        options = {"reads_words": self.reads_words, "verbatim": self.verbatim}
        return {"type": "pretrained", "files": dict(sorted(files.items())), "options": options}

    @classmethod
    def from_description(cls, description: dict[str, Any]) -> Self:
        with tempfile.TemporaryDirectory() as folder, _quiet():
            for name, content in description["files"].items():
                (Path(folder) / Path(name).name).write_bytes(zlib.decompress(base64.b64decode(content)))
            config = transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False)
            tokenizer = transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
            return cls(
                transformers.AutoModel.from_config(config, trust_remote_code=False),
                tokenizer,
                **description.get("options", {}),
            )

    def _cut(self, token: str) -> list[int]:
        text = unescape(token) if self.verbatim else spelling(token)
        if self.reads_words:
            text = text.replace(" ", "_")
        pieces: list[int] = self.tokenizer.encode(" " + text, add_special_tokens=False)
        # In the text that the model was trained on, no space comes before a punctuation mark.
        if len(pieces) > 1 and not token[0].isalnum() and not self.tokenizer.decode(pieces[:1]).strip():
            pieces = pieces[1:]
        return pieces[:_MAX_PIECES] or [self.tokenizer.unk_token_id or 0]

    def _sentence_pieces(self, tokens: Sequence[str]) -> list[list[int]]:
        all_capitals = not self.verbatim and all(token == token.upper() for token in tokens)
        return [self._pieces(token.lower() if all_capitals else token) for token in tokens]

    def length(self, tokens: Sequence[str]) -> int:
        return sum(map(len, self._sentence_pieces(tokens))) + len(self._opening) + len(self._closing)

    def forward(self, sentences: Sequence[Sequence[str]]) -> Tensor:
        windows: list[list[int]] = []
        rows, columns = [], []
        margin = self._window // 4  # the context that a piece has on each side in its window
        stride = self._window - 2 * margin
        for tokens in sentences:
            cuts = self._sentence_pieces(tokens)
            pieces = list(chain.from_iterable(cuts))
            firsts = np.array([0, *accumulate(map(len, cuts[:-1]))])
            starts = range(0, max(len(pieces) - 2 * margin, 1), stride)
            window = ((firsts - margin) // stride).clip(0, len(starts) - 1)
            rows.append(len(windows) + window)
            columns.append(firsts - window * stride + len(self._opening))
            windows += [self._opening + pieces[start : start + self._window] + self._closing for start in starts]
        ids = torch.as_tensor(padded([np.array(window) for window in windows], -1), device=self.model.device)
        mask = ids >= 0
        ids = ids.masked_fill(~mask, self.tokenizer.pad_token_id or 0)
        vectors: Tensor = self.model(input_ids=ids, attention_mask=mask.long()).last_hidden_state
        return vectors[np.concatenate(rows), np.concatenate(columns)].float()
