"""Where each corpus is published, pinned by commit and by SHA-256."""

from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

HOST = "https://raw.githubusercontent.com"
OPEN_TEXT = "open-text/sources"  # in the data folder
OPEN_TEXT_LIST = Path(__file__).with_name("open_text_labels") / "sources.tsv"


class Source(NamedTuple):
    folder: str  # in the data folder
    repository: str
    commit: str
    path: str  # in the repository
    files: dict[str, str]  # name and checksum


SOURCES = (
    Source(
        "propbank",
        "pth1993/SRL",
        "af9518647e465f99c456f7672befccdc1d4a4d19",
        "src2/set/",
        {
            "set_0.txt": "4ba02ad67d0caebf8746086769af09d6d02f6d2ca64339f22ac5263e8a3f295d",
            "set_1.txt": "c87f27cd1fd6a847b985af0833853d3896fee4bd5c9d454e5245aa224acc5255",
            "set_2.txt": "2d27df3d0f10bebb490bb2f81aa392b88fcb3f56bbbcc0683a09e72961ebc06e",
            "set_3.txt": "301913f8a6e8f4c14a28534aac2d0066257a9d78dd5ad273e7d447e99cf7cb0f",
            "set_4.txt": "5cc706ba3fb551388d73c8ec6985ac7a4def6f393ca0500aa013f967be635ce8",
            "set_5.txt": "78d5fb883357465f3c52fcf08e322cff33ac188fa104e0b34a33c4f9773b4342",
            "set_6.txt": "3f1274ba77f9ff7dd76953d00d9de202a10d32b925994f8950cd7d477cbbc886",
            "set_7.txt": "624a2b1c8df91082d64109d7fc1b5e8b3b41066787d6ac2bf3803e7031c52648",
            "set_8.txt": "575d47758df0f6d38b1c0e31e7f913b247e7df461626e70e41ebb0b9581467eb",
            "set_9.txt": "d247271992ad7e8f82e8872ff4eb162319df0fbd564345bf69f384b5f227f34b",
        },
    ),
    Source(
        "treebank",
        "vietnamesedp/Thesis",
        "8ad4fec664c81ae300e6baec7f46f9472df68f53",
        "ConstituencyParsing/VCP-2023/TrainingDataset/",
        {
            "file_0.0.txt": "2eeae198b263d9eae10bc932e8f98a4d2c1ff5181b095a6b2f1d1069681c549f",
            "file_0.1.txt": "10ba59596b0f75a5b46e775192baea8b3d34329301fb651b2d5ac271179c59d2",
            "file_1.txt": "a6246af9b99190a56748522a5197469ab3bcb683384837d4a6895e87d17f16ee",
            "file_2.txt": "897cba271f09001d27f281f3601346b5fb2a534f1f49852cb68fa2778eb38f6f",
            "file_3.1.txt": "9dcb878a2d8f88c5fe7894ae171067464ff953852f3ab0a059e8df22ccac4563",
            "file_3.2.txt": "4a33db3bb5e3976e7547caa47e184a34d9b2caea79a6e16120240a9edad926eb",
        },
    ),
    Source(
        "treebank",
        "phuonglh/vlp",
        "5ac22c9cd7daf8705e2fd1ab4723dc289544e547",
        "dat/tag/",
        {
            "vtb-tagged.txt": "14e10d4e661dfe61a6cfe502012f7840ef1bd7847dadda71df30b63d4f1e54fe",
        },
    ),
    Source(
        "ud-vtb",
        "UniversalDependencies/UD_Vietnamese-VTB",
        "498ccf484e08c9e52375b0789ac3a307bba363a6",
        "",
        {
            "vi_vtb-ud-dev.conllu": "00eba1edf095a46de61a823d6688f217ba7146f1358b82f3cf3a4bd7d6f0704e",
            "vi_vtb-ud-train.conllu": "91f68ce021e3efb077b941a6003a7f9c61e0a9bfc0ef0a5452ab08387db0dc9e",
        },
    ),
    Source(
        "ud-vtb",
        "UniversalPropositions/UP_Vietnamese-VTB",
        "6fc78711eacd6c9500c9a63404d82e4c40cf39ee",
        "",
        {
            "vi_vtb-up-dev.conllup": "63f62efca146fee63780e337aa76108ab8756c8f303125ef08ce269deaae23ca",
            "vi_vtb-up-train.conllup": "9fe9567f8ae2b80372edc8c394459c187a6f16951c38c5f6e38530243d401332",
        },
    ),
)


class File(NamedTuple):
    place: str  # in the data folder
    url: str
    checksum: str


def _url(repository: str, commit: str, path: str) -> str:
    return f"{HOST}/{repository}/{commit}/{quote(path)}"


def files() -> list[File]:
    """The files of the PropBank and the treebanks."""
    return [
        File(f"{folder}/{name}", _url(repository, commit, path + name), checksum)
        for folder, repository, commit, path, checksums in SOURCES
        for name, checksum in checksums.items()
    ]


def open_text_files() -> list[File]:
    """The files that hold the sentences of the open text, Vietnamese and Malayalam."""
    _, *rows = (line.split("\t") for line in OPEN_TEXT_LIST.read_text("utf-8").splitlines())
    return [
        File(f"{OPEN_TEXT}/{name}", _url(repository, commit, path), checksum)
        for name, repository, commit, path, checksum in rows
    ]
