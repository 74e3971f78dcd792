import numpy as np
import pytest

from srl_neural.core.errors import CheckpointError
from srl_neural.models.checkpoint import DESCRIPTION, WEIGHTS, Checkpoint, read_checkpoint, write_checkpoint


@pytest.fixture
def folder(tmp_path):
    write_checkpoint(tmp_path, Checkpoint("kind", {"roles": ["Đích"]}, {"w": np.arange(6.0).reshape(2, 3).T}))
    return tmp_path


def test_round_trip(folder):
    kind, settings, arrays = read_checkpoint(folder)
    assert (kind, settings, arrays["w"].tolist()) == ("kind", {"roles": ["Đích"]}, [[0, 3], [1, 4], [2, 5]])
    assert sorted(path.name for path in folder.iterdir()) == [DESCRIPTION, WEIGHTS]


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        (WEIGHTS, lambda data: data[:-8], "damaged"),
        (WEIGHTS, lambda data: data[:-1] + b"x", "damaged"),
        (DESCRIPTION, lambda data: data[:20], "damaged"),
        (DESCRIPTION, lambda data: b"[]", "damaged"),
        (DESCRIPTION, lambda data: data.replace(b"roles", b"rules"), "damaged"),
        (DESCRIPTION, lambda data: data.replace(b'"format": 2', b'"format": 99'), "version 99.*upgrade"),
    ],
)
def test_damage_is_named(folder, name, change, message):
    (folder / name).write_bytes(change((folder / name).read_bytes()))
    with pytest.raises(CheckpointError, match=message):
        read_checkpoint(folder)


@pytest.mark.parametrize("name", [DESCRIPTION, WEIGHTS])
def test_a_missing_file_is_named(folder, name):
    (folder / name).unlink()
    with pytest.raises(CheckpointError, match=name):
        read_checkpoint(folder)
