"""The file that a killed run resumes from: tensors and a JSON record under one checksum."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import safetensors.torch
from torch import Tensor

from srl_neural.core.errors import SrlError
from srl_neural.core.files import replacing


def _checksum(record: str, tensors: Iterable[tuple[str, Tensor]]) -> str:
    digest = hashlib.sha256(record.encode())
    for name, tensor in tensors:
        digest.update(f"{name} {tensor.dtype} {tuple(tensor.shape)}".encode())
        digest.update(tensor.numpy().data)
    return digest.hexdigest()


def write(path: Path, record: Mapping[str, Any], tensors: Mapping[str, Tensor]) -> None:
    text = json.dumps(record)
    tensors = {name: tensors[name].detach().cpu().contiguous() for name in sorted(tensors)}
    try:
        for leftover in path.parent.glob(f".{path.name}.*"):  # of a run that was killed as it wrote
            leftover.unlink()
        with replacing(path) as scratch:
            safetensors.torch.save_file(tensors, scratch, {"record": text, "sha256": _checksum(text, tensors.items())})
    except (OSError, safetensors.SafetensorError) as error:
        raise SrlError(f"{path}: cannot save the state of training: {error}") from None


def read_tensors(path: Path) -> Iterator[tuple[str, Tensor]]:
    """One at a time, so that resuming needs no more memory than training."""
    with safetensors.safe_open(path, "pt") as file:
        for name in sorted(file.keys()):
            yield name, file.get_tensor(name)


def read_record(path: Path) -> dict[str, Any] | None:
    """The record, or None if any part of the file is damaged."""
    try:
        with safetensors.safe_open(path, "pt") as file:
            metadata = file.metadata()
        intact = metadata["sha256"] == _checksum(metadata["record"], read_tensors(path))
        return json.loads(metadata["record"]) if intact else None
    except (safetensors.SafetensorError, KeyError, TypeError):
        return None
