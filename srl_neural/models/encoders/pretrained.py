"""Any Hugging Face encoder as an `Encoder`. All glue to transformers is here."""

import base64
import logging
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
from srl_neural.core.normalise import spelling
from srl_neural.models.encoders.base import Encoder
from srl_neural.models.nn.batching import padded

_MAX_PIECES = 8  # the start of a long address says all that its role needs
_MAX_WINDOW = 256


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


class PretrainedEncoder(Encoder):
    """Cuts each token into pieces by itself, so the tokenizer need give no word IDs; a token is its first piece."""

    def __init__(self, model: Any, tokenizer: Any) -> None:
        super().__init__()
        self.model, self.tokenizer = model, tokenizer
        self.size = model.config.hidden_size
        opening = tokenizer.cls_token_id if tokenizer.cls_token_id is not None else tokenizer.bos_token_id
        closing = tokenizer.sep_token_id if tokenizer.sep_token_id is not None else tokenizer.eos_token_id
        self._opening, self._closing = ([] if piece is None else [piece] for piece in (opening, closing))
        positions = getattr(model.config, "max_position_embeddings", _MAX_WINDOW)
        self._window = min(positions - 2, tokenizer.model_max_length, _MAX_WINDOW) - 2  # RoBERTa skips two positions
        self._pieces = lru_cache(maxsize=1 << 16)(self._cut)

    @classmethod
    def download(cls, name: str, layers: int | None = None, frozen_layers: int = 0) -> Self:
        """Load a model by name or folder, keeping its first `layers`. Its embeddings never train."""
        try:
            with _quiet():
                config = transformers.AutoConfig.from_pretrained(name)
                config.num_hidden_layers = min(layers or config.num_hidden_layers, config.num_hidden_layers)
                model = transformers.AutoModel.from_pretrained(name, config=config, dtype=torch.float32)
                tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        except (OSError, ValueError) as error:
            raise SrlError(f"cannot load the encoder {name!r}: {str(error).splitlines()[0]}") from None
        for path, parameter in model.named_parameters():
            depth = next((int(part) for part in path.split(".") if part.isdigit()), -1)
            parameter.requires_grad = depth >= frozen_layers
        return cls(model, tokenizer)

    def describe(self) -> dict[str, Any]:
        with tempfile.TemporaryDirectory() as folder:
            self.tokenizer.save_pretrained(folder)
            self.model.config.save_pretrained(folder)
            files = {p.name: base64.b64encode(zlib.compress(p.read_bytes())).decode() for p in Path(folder).iterdir()}
        return {"type": "pretrained", "files": dict(sorted(files.items()))}

    @classmethod
    def from_description(cls, description: dict[str, Any]) -> Self:
        with tempfile.TemporaryDirectory() as folder, _quiet():
            for name, content in description["files"].items():
                (Path(folder) / Path(name).name).write_bytes(zlib.decompress(base64.b64decode(content)))
            config = transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False)
            tokenizer = transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
            return cls(transformers.AutoModel.from_config(config, trust_remote_code=False), tokenizer)

    def _cut(self, token: str) -> list[int]:
        pieces: list[int] = self.tokenizer.encode(" " + spelling(token), add_special_tokens=False)
        # In the text that the model was trained on, no space comes before a punctuation mark.
        if len(pieces) > 1 and not token[0].isalnum() and not self.tokenizer.decode(pieces[:1]).strip():
            pieces = pieces[1:]
        return pieces[:_MAX_PIECES] or [self.tokenizer.unk_token_id]

    def _sentence_pieces(self, tokens: Sequence[str]) -> list[list[int]]:
        all_capitals = all(token == token.upper() for token in tokens)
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
