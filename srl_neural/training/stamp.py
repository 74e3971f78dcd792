"""A stamp records what a folder's unfinished work was made from, so that only the same run continues it."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from srl_neural.core.files import embedded_model, replacing
from srl_neural.core.sentence import Sentence
from srl_neural.formats.jsonl import dumps
from srl_neural.models.checkpoint import DESCRIPTION
from srl_neural.training.recipes.base import Recipe

STAMP = "run.json"


def write_stamp(folder: Path, recipe: Recipe, facts: Mapping[str, Any]) -> None:
    with replacing(folder / STAMP) as path:
        path.write_text(json.dumps({"config": recipe.model_dump(mode="json"), **facts}, indent=1), encoding="utf-8")


def stamp_difference(folder: Path, recipe: Recipe, facts: Mapping[str, Any]) -> str | None:
    """What differs from the run that stamped `folder`: "config", or the name of a fact."""
    try:
        stamp = json.loads((folder / STAMP).read_bytes())
        if type(recipe).model_validate(stamp["config"]) != recipe:
            return "config"
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return "config"
    return next((name for name, value in facts.items() if stamp.get(name) != value), None)


def corpus_hash(sentences: Sequence[Sentence] | None) -> str | None:
    return hashlib.sha256("".join(map(dumps, sentences)).encode()).hexdigest() if sentences else None


def files_hash(paths: Iterable[Path]) -> str:
    """Of files, and of the files in folders. A checkpoint's description stands for it, as it has the checksum."""
    digest = hashlib.sha256()
    for path in paths:
        files = [path / DESCRIPTION] if (path / DESCRIPTION).is_file() else [path, *sorted(path.glob("*"))]
        for file in filter(Path.is_file, files):
            with file.open("rb") as stream:
                digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()


def _leaves(value: Any, key: str = "") -> Iterator[tuple[str, Any]]:
    """Each plain value of a config, with the last key above it."""
    if isinstance(value, Mapping):
        for name, item in value.items():
            yield from _leaves(item, name)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _leaves(item, key)
    else:
        yield key, value


def _encoder_version(name: str) -> str | None:
    folder = embedded_model() if name == "default" else Path(name)
    if folder.exists():
        return files_hash([folder])
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(name, "config.json")).parent.name  # the commit
    except (OSError, ValueError):
        return None  # loading the encoder will say what is wrong


def config_inputs(recipe: Recipe) -> dict[str, Any]:
    """The facts of what a config only names: its encoders, and files such as clusters or a teacher."""
    values = list(_leaves(recipe.model_dump()))
    return {
        "encoder": [_encoder_version(value) for key, value in values if key == "name"],
        "version of a file that the config names": files_hash(value for _, value in values if isinstance(value, Path)),
    }
