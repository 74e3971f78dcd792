"""Put the corpora in the data folder. A file appears there only when it is whole and its checksum is right."""

import hashlib
import urllib.request
from http.client import HTTPException
from pathlib import Path

from rich.console import Console
from rich.progress import track

from srl_neural.core.errors import SrlError
from srl_neural.core.files import replacing
from srl_neural.corpora import sources
from srl_neural.corpora.folder import data_folder

_MAX_BYTES = 20_000_000  # several times the largest file
_TIMEOUT = 30


def _is_right(content: bytes, checksum: str) -> bool:
    return hashlib.sha256(content).hexdigest() == checksum


def _content(origin: Path | str) -> bytes:
    if isinstance(origin, Path):
        with origin.open("rb") as file:
            return file.read(_MAX_BYTES)
    try:
        with urllib.request.urlopen(origin, timeout=_TIMEOUT) as response:
            return bytes(response.read(_MAX_BYTES))
    except (OSError, HTTPException) as error:
        raise SrlError(f"cannot download {origin}: {error}; without a network, use --from DIR") from None


def fetch(from_folder: Path | None = None, *, progress: bool = True) -> tuple[int, int]:
    """Download, or copy from a folder, the files that are missing or damaged. Return how many, and of how many.

    A folder without `open-text/` gives the other corpora, which are all that the PropBank's configs need.
    """
    folder, wanted = data_folder(), sources.files()
    if from_folder is None or (from_folder / sources.OPEN_TEXT).parent.exists():
        wanted += sources.open_text_files()
    needed = [
        file
        for file in wanted
        if not ((folder / file.place).is_file() and _is_right(_content(folder / file.place), file.checksum))
    ]
    console = Console(stderr=True)
    shown = progress and console.is_terminal
    for file in track(needed, "Fetching", console=console, transient=True, disable=not shown):
        origin = file.url if from_folder is None else from_folder / file.place
        content = _content(origin)
        if not _is_right(content, file.checksum):
            raise SrlError(f"{origin}: its SHA-256 is not the published file's, so it is cut short or changed")
        with replacing(folder / file.place) as path:
            path.write_bytes(content)
        if progress and not shown:
            console.print(f"Fetched {file.place}", highlight=False)
    return len(needed), len(wanted)
