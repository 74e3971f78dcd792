import io
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from srl_neural.core import files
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


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.text("aế\r\n\u2028", max_size=12), st.integers(1, 5), st.sampled_from(["utf-8", "utf-16"]))
def test_lines_are_whole_however_their_bytes_arrive(tmp_path_factory, text, size, encoding):
    (path := tmp_path_factory.getbasetemp() / "pieces").write_bytes(text.encode(encoding))
    with mock.patch.object(files, "_CHUNK", size):
        assert list(read_lines(path)) == io.StringIO(text, newline="").readlines()


def test_a_line_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_LINE", 10)
    (tmp_path / "a").write_text("short\n" + "long" * 3)
    with pytest.raises(InputError, match=r"a:2: .*limit of 10"):
        list(read_lines(tmp_path / "a"))


@pytest.mark.parametrize("start", [b"PK\x03\x04\x14\0", b"PAR1\x15\x04"])
def test_a_binary_table_is_named(start, tmp_path):
    (tmp_path / "a").write_bytes(start)
    with pytest.raises(InputError, match="--column"):
        list(read_lines(tmp_path / "a"))


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (tmp_path / "a").write_text("old")
    with pytest.raises(KeyError), replacing(tmp_path / "a") as scratch:
        scratch.write_text("half")
        raise KeyError
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
