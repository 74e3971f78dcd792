"""Open any checkpoint, importing only what its kind needs."""

from importlib import import_module
from pathlib import Path

from srl_neural.core.errors import CheckpointError
from srl_neural.models.base import Model
from srl_neural.models.checkpoint import read_checkpoint

# Each module has `from_checkpoint(checkpoint, device)`.
_MODULES = {"linear": "linear", "chunks": "chunk", "text": "text"}


def load_model(folder: Path, device: str = "auto", precision: str = "auto") -> Model:
    checkpoint = read_checkpoint(folder)
    if checkpoint.kind not in _MODULES:
        raise CheckpointError(f"{folder}: holds {checkpoint.kind!r}, which is not a Vietnamese labeller")
    module = import_module(f"srl_neural.models.{_MODULES[checkpoint.kind]}.model")
    options = {} if checkpoint.kind == "linear" else {"precision": precision}
    model: Model = module.from_checkpoint(checkpoint, device, **options)
    return model
