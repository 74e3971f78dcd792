"""Reading a training config."""

import tomllib
from importlib import import_module
from pathlib import Path

from pydantic import ValidationError

from srl_neural.core.errors import ConfigError
from srl_neural.core.files import read_lines
from srl_neural.core.resources import shipped
from srl_neural.training.recipes.base import Recipe

# Imported on demand, since the linear and karaka recipes must run without torch.
_RECIPES = {
    "linear": ("linear", "LinearRecipe"),
    "chunks": ("chunk.recipe", "ChunkRecipe"),
    "text": ("text.recipe", "TextRecipe"),
    "distilled": ("distil.recipe", "DistilRecipe"),
    "karaka": ("karaka", "KarakaRecipe"),
}


def find_config(name: Path | str) -> Path:
    """A file, or else the shipped config that `svm`, `svm.toml` or `configs/svm.toml` names."""
    path = Path(name)
    if path.is_file():
        return path
    folder = shipped("configs")
    known = {file.relative_to(folder).as_posix().removesuffix(".toml"): file for file in folder.rglob("*.toml")}
    if found := known.get(path.as_posix().removeprefix("configs/").removesuffix(".toml")):
        return found
    raise ConfigError(f"{name}: no such config file; the shipped ones are {', '.join(sorted(known))}")


def _cause(error: ValidationError) -> str:
    # A misspelt key also makes the right one missing, and the misspelling is the better clue.
    first = min(error.errors(), key=lambda item: item["type"] != "extra_forbidden")
    key = ".".join(part for part in first["loc"] if isinstance(part, str))
    if first["type"] == "extra_forbidden":
        return f"unknown key {key!r}"
    message = first["msg"].removeprefix("Value error, ")
    return f"{key}: {message}" if key else message


def load_config(name: Path | str, *, seed: int | None = None) -> Recipe:
    """Read and check a TOML config. `seed` replaces the file's."""
    path = find_config(name)
    try:
        values = tomllib.loads("".join(read_lines(path)))
    except tomllib.TOMLDecodeError as error:
        raise ConfigError(f"{path}: not valid TOML: {error}") from None
    kind = values.get("kind")
    if not isinstance(kind, str) or kind not in _RECIPES:
        raise ConfigError(f"{path}: the key 'kind' must be one of {', '.join(_RECIPES)}")
    module, class_name = _RECIPES[kind]
    recipe_class: type[Recipe] = getattr(import_module(f"srl_neural.training.recipes.{module}"), class_name)
    try:
        return recipe_class.model_validate(values if seed is None else values | {"seed": seed})
    except ValidationError as error:
        raise ConfigError(f"{path}: {_cause(error)}") from None
