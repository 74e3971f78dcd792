import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from srl_neural.core.errors import SrlError
from srl_neural.corpora import sources
from srl_neural.corpora.fetch import fetch

FILES = {"a.txt": b"first", "b.txt": b"second"}


@pytest.fixture
def published(tmp_path, monkeypatch):
    """A folder of two files, served on the loopback interface as the only source."""
    folder = tmp_path / "site/owner/repo/c0ffee/set"
    folder.mkdir(parents=True)
    for name, content in FILES.items():
        (folder / name).write_bytes(content)
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "site"))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    checksums = {name: hashlib.sha256(content).hexdigest() for name, content in FILES.items()}
    monkeypatch.setattr(sources, "HOST", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setattr(sources, "SOURCES", [sources.Source("set", "owner/repo", "c0ffee", "set/", checksums)])
    (listing := tmp_path / "sources.tsv").write_text("file\trepository\tcommit\tpath\tsha256\n")
    monkeypatch.setattr(sources, "OPEN_TEXT_LIST", listing)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("SRL_NEURAL_DATA", str(tmp_path / "data"))
    yield folder
    server.shutdown()
    server.server_close()


def fetched(tmp_path):
    return {path.name: path.read_bytes() for path in (tmp_path / "data/set").iterdir()}


def test_only_missing_and_damaged_files_are_downloaded(published, tmp_path):
    assert fetch() == (2, 2)
    assert fetch() == (0, 2)
    (tmp_path / "data/set/a.txt").write_bytes(b"fir")
    assert fetch() == (1, 2)
    assert fetched(tmp_path) == FILES


def test_a_changed_file_is_refused_and_leaves_nothing(published, tmp_path):
    (published / "b.txt").write_bytes(b"other")
    with pytest.raises(SrlError, match=r"b\.txt: its SHA-256"):
        fetch()
    assert fetched(tmp_path) == {"a.txt": b"first"}


def test_a_failed_download_names_the_address_and_the_way_round(published):
    (published / "a.txt").unlink()
    with pytest.raises(SrlError, match=r"c0ffee/set/a\.txt.*404.*--from"):
        fetch()


def test_files_can_come_from_a_folder(published, tmp_path):
    copy = published.parent.rename(tmp_path / "copy")
    assert fetch(copy) == (2, 2)
    assert fetched(tmp_path) == FILES


@pytest.fixture
def open_text(published):
    (published / "Hà Nội #1.txt").write_bytes(b"third")
    with sources.OPEN_TEXT_LIST.open("a", encoding="utf-8") as listing:
        print("news/c.txt", "owner/repo", "c0ffee", "set/Hà Nội #1.txt", sep="\t", end="\t", file=listing)
        print(hashlib.sha256(b"third").hexdigest(), file=listing)


def test_the_open_text_comes_too_whatever_its_paths_hold(open_text, tmp_path, monkeypatch):
    assert fetch() == (3, 3)
    monkeypatch.setenv("SRL_NEURAL_DATA", str(tmp_path / "second"))
    assert fetch(tmp_path / "data") == (3, 3)
    assert (tmp_path / "second/open-text/sources/news/c.txt").read_bytes() == b"third"


def test_a_folder_without_the_open_text_gives_the_rest(open_text, published, tmp_path):
    assert fetch(published.parent) == (2, 2)
    assert fetched(tmp_path) == FILES
