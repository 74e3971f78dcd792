"""Reading a training config."""

import tomllib
from collections.abc import Iterable, Mapping
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from srl_neural.core.errors import ConfigError
from srl_neural.core.files import read_lines, shipped
from srl_neural.training.recipes.base import Recipe

Config = Recipe | Mapping[str, Any] | str | PathLike[str]
"""A recipe, its keys as a dict, a TOML file, or the name of a shipped config."""

# Imported on demand, since the linear and karaka recipes must run without torch.
_RECIPES = {
    "linear": ("linear", "LinearRecipe"),
    "chunks": ("chunk.recipe", "ChunkRecipe"),
    "text": ("text.recipe", "TextRecipe"),
    "distilled": ("distil.recipe", "DistilRecipe"),
    "karaka": ("karaka.recipe", "KarakaRecipe"),
}


def find_config(name: str | PathLike[str]) -> Path:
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


def parse_overrides(settings: Iterable[str]) -> dict[str, Any]:
    """Read the `KEY=VALUE` of each `--set`. A value is TOML, or else a string that lacks its quotes."""
    overrides = {}
    for setting in settings:
        key, equals, text = map(str.strip, setting.partition("="))
        if not key or not equals:
            raise ConfigError(f"--set takes KEY=VALUE, such as training.epochs=3, not {setting!r}")
        try:
            overrides[key] = tomllib.loads(f"value = {text}")["value"]
        except tomllib.TOMLDecodeError:
            overrides[key] = text
    return overrides


def _with_value(table: Any, keys: list[str], value: Any, section: type[BaseModel] | None) -> Any:
    """A copy of `table` with `value` under the path `keys`. `section` is the table's class, if it is known."""
    if not keys:
        return value
    key, *rest = keys
    if isinstance(table, list | tuple):
        if not key.isdecimal() or int(key) >= len(table):
            raise LookupError(f"{key!r} is not the number of an item in a list of {len(table)}, counted from 0")
        return [_with_value(item, rest, value, None) if i == int(key) else item for i, item in enumerate(table)]
    if not isinstance(table, Mapping):
        raise LookupError(f"there is no table above {key!r}")
    default = section.model_fields[key].default if section and key in section.model_fields else None
    if isinstance(default, BaseModel):  # setting one key of a table must keep the defaults of the others
        inner = _with_value(table.get(key, default.model_dump(exclude_unset=True)), rest, value, type(default))
    else:
        inner = _with_value(table.get(key, {}), rest, value, None)
    return {**table, key: inner}


def _recipe_class(kind: object, source: str) -> type[Recipe]:
    if not isinstance(kind, str) or kind not in _RECIPES:
        raise ConfigError(f"{source}: the key 'kind' must be one of {', '.join(_RECIPES)}")
    module, class_name = _RECIPES[kind]
    recipe_class: type[Recipe] = getattr(import_module(f"srl_neural.training.recipes.{module}"), class_name)
    return recipe_class


def load_config(config: Config, *, seed: int | None = None, overrides: Mapping[str, Any] | None = None) -> Recipe:
    """Read and check a config. `seed` replaces its own, and so does each value of `overrides`, by its dotted key."""
    overrides = {**(overrides or {}), **({} if seed is None else {"seed": seed})}
    source = "the config"
    if isinstance(config, Recipe):
        if not overrides:
            return config
        recipe_class, values = type(config), config.model_dump(exclude_unset=True)
    else:
        if not isinstance(config, Mapping):
            source = str(path := find_config(config))
            try:
                config = tomllib.loads("".join(read_lines(path)))
            except tomllib.TOMLDecodeError as error:
                raise ConfigError(f"{path}: not valid TOML: {error}") from None
        recipe_class, values = _recipe_class(overrides.get("kind", config.get("kind")), source), dict(config)
    for key, value in overrides.items():
        try:
            values = _with_value(values, key.split("."), value, recipe_class)
        except LookupError as error:
            raise ConfigError(f"{source}: cannot set {key}: {error}") from None
    try:
        return recipe_class.model_validate(values)
    except ValidationError as error:
        raise ConfigError(f"{source}: {_cause(error)}") from None
