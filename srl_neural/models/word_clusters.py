"""Word clusters in checkpoints: on their own, or inside a model that uses them."""

from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from srl_neural.core.errors import CheckpointError
from srl_neural.core.files import shipped
from srl_neural.models.checkpoint import Checkpoint, read_checkpoint, write_checkpoint
from srl_neural.syntax.clusters import WordClusters


def pack_clusters(clusters: WordClusters) -> Checkpoint:
    """The settings and arrays of `clusters`, under names that a model can merge with its own."""
    arrays: dict[str, NDArray[Any]] = {"clusters.vectors": clusters.vectors, "clusters.ids": clusters.ids}
    return Checkpoint("clusters", {"clusters.words": list(clusters.words)}, arrays)


def unpack_clusters(checkpoint: Checkpoint) -> WordClusters:
    arrays = checkpoint.arrays
    return WordClusters(checkpoint.settings["clusters.words"], arrays["clusters.vectors"], arrays["clusters.ids"])


def save_clusters(clusters: WordClusters, folder: Path) -> None:
    write_checkpoint(folder, pack_clusters(clusters))


def load_clusters(folder: Path | None = None) -> WordClusters:
    """Open the output of `srl-neural clusters`, or with None the clusters that ship with the package."""
    folder = folder or shipped("checkpoints") / "clusters"
    checkpoint = read_checkpoint(folder)
    if checkpoint.kind != "clusters":
        raise CheckpointError(f"{folder}: holds a {checkpoint.kind!r} model, not word clusters")
    return unpack_clusters(checkpoint)
