"""Find a checkpoint and open it, importing only what its kind needs."""

import re
from difflib import get_close_matches
from importlib import import_module
from os import PathLike
from pathlib import Path

from srl_neural.core.errors import CheckpointError
from srl_neural.models.base import Model
from srl_neural.models.checkpoint import DESCRIPTION, WEIGHTS, read_checkpoint

# Each module has `from_checkpoint(checkpoint, device)`.
_MODULES = {"linear": "linear", "chunks": "chunk", "text": "text"}
_HUB_NAME = re.compile(r"([A-Za-z0-9][\w-]*)/\w[\w.-]*", re.ASCII)
_USUAL_FOLDERS = ("runs", "models", "model", "checkpoints", "output", "outputs", "out", "data", "tmp")


def _is_hub_name(name: str) -> bool:
    """`owner/model` is also what a relative path looks like, so an owner that resembles a folder is taken for one."""
    if not (match := _HUB_NAME.fullmatch(name)):
        return False
    folders = [*_USUAL_FOLDERS, *(path.name.lower() for path in Path().glob("*"))]
    return not get_close_matches(match[1].lower(), folders, cutoff=0.75)


def model_folder(name: str | PathLike[str]) -> Path:
    """The folder that `name` names. A string such as `owner/model` is downloaded from the Hugging Face Hub.

    A mistyped path is returned as it is, and never sent to the Hub. `hf://owner/model` always means the Hub.
    """
    if not isinstance(name, str) or not (name.startswith("hf://") or _is_hub_name(name)):
        return Path(name)
    import huggingface_hub

    repository = name.removeprefix("hf://")
    try:
        folder = Path(huggingface_hub.snapshot_download(repository, allow_patterns=[DESCRIPTION, WEIGHTS]))
    except Exception as error:  # of the Hub's client, of its HTTP library or of the disk
        cause = str(error).strip().partition("\n")[0]
        raise CheckpointError(f"{name}: no such folder, and the Hugging Face Hub did not give it: {cause}") from error
    if not (folder / DESCRIPTION).is_file():
        raise CheckpointError(f"{name}: this model of the Hugging Face Hub was not made by srl-neural")
    return folder


def load_model(folder: Path, device: str = "auto", precision: str = "auto") -> Model:
    checkpoint = read_checkpoint(folder)
    if checkpoint.kind not in _MODULES:
        raise CheckpointError(f"{folder}: holds {checkpoint.kind!r}, which is not a Vietnamese labeller")
    module = import_module(f"srl_neural.models.{_MODULES[checkpoint.kind]}.model")
    options = {} if checkpoint.kind == "linear" else {"precision": precision}
    model: Model = module.from_checkpoint(checkpoint, device, **options)
    return model
