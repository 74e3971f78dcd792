"""A checkpoint is a folder of `model.json` and `weights.safetensors`: versioned, checksummed and free of pickles."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from srl_neural.core.errors import CheckpointError
from srl_neural.core.files import replacing

FORMAT_VERSION = 2
DESCRIPTION, WEIGHTS = "model.json", "weights.safetensors"


class Checkpoint(NamedTuple):
    kind: str  # which class opens it
    settings: dict[str, Any]  # all that is not a number table: sizes, vocabularies, role names
    arrays: Mapping[str, NDArray[Any]]


def _checksum(kind: str, settings: dict[str, Any], weights: bytes) -> str:
    digest = hashlib.sha256(json.dumps([kind, settings]).encode())
    digest.update(weights)
    return digest.hexdigest()


def write_checkpoint(folder: Path, checkpoint: Checkpoint) -> None:
    """Write into `folder` and leave its other files alone. Both files are whole before either takes its place."""
    weights = safetensors.numpy.save({name: np.ascontiguousarray(a) for name, a in checkpoint.arrays.items()})
    settings = json.loads(json.dumps(checkpoint.settings))
    description = {
        "format": FORMAT_VERSION,
        "kind": checkpoint.kind,
        "sha256": _checksum(checkpoint.kind, settings, weights),
        "settings": settings,
    }
    with replacing(folder / DESCRIPTION) as description_path, replacing(folder / WEIGHTS) as weights_path:
        weights_path.write_bytes(weights)
        description_path.write_text(json.dumps(description, ensure_ascii=False) + "\n", encoding="utf-8")


def read_checkpoint(folder: Path) -> Checkpoint:
    if not (folder / DESCRIPTION).is_file():
        raise CheckpointError(f"{folder}: not a model folder: it has no {DESCRIPTION}")
    try:
        description = json.loads((folder / DESCRIPTION).read_bytes())
        if description["format"] > FORMAT_VERSION:
            raise CheckpointError(
                f"{folder}: the model has format version {description['format']} and this release reads up to "
                f"{FORMAT_VERSION}; upgrade srl-neural"
            )
        kind, settings, checksum = description["kind"], description["settings"], description["sha256"]
        weights = (folder / WEIGHTS).read_bytes()
    except OSError as error:
        raise CheckpointError(f"{folder}: the model is damaged: {error.filename}: {error.strerror}") from None
    except (ValueError, KeyError, TypeError):
        raise CheckpointError(f"{folder}: the model is damaged: {DESCRIPTION} is not a model description") from None
    if _checksum(kind, settings, weights) != checksum:
        raise CheckpointError(f"{folder}: the model is damaged: its files do not match their checksum")
    return Checkpoint(kind, settings, safetensors.numpy.load(weights))
