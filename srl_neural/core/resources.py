"""Where the files that ship with the package are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


def shipped(folder: str) -> Path:
    """`checkpoints` or `configs`: beside the package in a checkout, inside it in a wheel."""
    inside = _PACKAGE / folder
    return inside if inside.is_dir() else _PACKAGE.parent / folder


def embedded_model() -> Path:
    return shipped("checkpoints") / "default"
