import pytest

from srl_neural.core.errors import InputError
from srl_neural.core.files import read_lines, replacing


def test_lines_keep_their_endings_and_lose_the_byte_order_mark(tmp_path):
    (tmp_path / "a").write_bytes("\ufeffmột\r\nhai".encode())
    assert list(read_lines(tmp_path / "a")) == ["một\r\n", "hai"]


def test_other_encodings_are_named_with_their_line(tmp_path):
    (tmp_path / "a").write_bytes(b"ba\n" + "bà".encode("cp1258"))
    with pytest.raises(InputError, match=r"a:2: .*--encoding"):
        list(read_lines(tmp_path / "a"))
    assert list(read_lines(tmp_path / "a", "cp1258")) == ["ba\n", "bà"]


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (tmp_path / "a").write_text("old")
    with pytest.raises(KeyError), replacing(tmp_path / "a") as scratch:
        scratch.write_text("half")
        raise KeyError
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
