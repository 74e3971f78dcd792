"""Where the downloaded corpora are."""

import os
from pathlib import Path

from platformdirs import user_cache_path

from srl_neural.core.errors import SrlError


def data_folder() -> Path:
    """`SRL_NEURAL_DATA`, else the user's cache."""
    named = os.environ.get("SRL_NEURAL_DATA")
    return Path(named).expanduser() if named else user_cache_path("srl-neural")


def corpus_path(relative: str) -> Path:
    """The place of a corpus file, such as `propbank/set_0.txt`, which must have been fetched."""
    path = data_folder() / relative
    if not path.exists():
        raise SrlError(f"{path} is missing; get the corpora with: srl-neural data fetch")
    return path
