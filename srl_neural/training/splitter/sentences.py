"""The sentences that the splitter learns from, by kind of text."""

import json
import lzma
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from pathlib import Path

from srl_neural.core.files import read_lines
from srl_neural.core.sentence import Sentence
from srl_neural.core.splitting.stops import stops
from srl_neural.corpora import open_text, treebank, whole_sentences
from srl_neural.corpora.folder import corpus_path

PLAIN = "plain"
"""The kind of the text files that the caller gives."""

_PLAIN_SENTENCES = 300_000
_NOT_PROSE = re.compile(r"[{}=|\\$<#]")
_SPACE_INSIDE = re.compile(r" (?=[,.;:!?)”…])|(?<=[(“]) ")


def _source_paragraphs(path: Path) -> Iterator[str]:
    if path.suffix == ".json":
        for record in json.loads(path.read_bytes()):
            yield from (record["data"]["text"], record["data"]["meta"].get("description") or "")
        return
    for line in read_lines(path):
        yield line.split("\t")[1] if path.stem == "tatoeba" else re.sub(r"__label__\S+", "", line)


def _plain_paragraphs(path: Path) -> Iterator[str]:
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as file:
        yield from (line for line in file if line.rstrip().endswith("."))


def _sure_sentences(paragraphs: Iterable[str], held_out: treebank.HeldOut) -> Iterator[str]:
    """The sentences that punctuation alone marks off, and that hold no doubtful stop."""
    for paragraph in (" ".join(paragraph.split()) for paragraph in paragraphs):
        if not paragraph.isascii() and not _NOT_PROSE.search(paragraph) and paragraph not in held_out:
            verdicts = dict(stops(paragraph))
            cuts = [0, *[end for end, verdict in verdicts.items() if verdict is True], len(paragraph)]
            for start, end in pairwise(cuts):
                sentence = paragraph[start:end].strip()
                held = len(sentence) < 40 and sentence in held_out  # too short to be found inside the paragraph
                if " " in sentence and not held and not any(start < at < end for at in verdicts):
                    yield sentence


def _held_out(files: Sequence[Path]) -> treebank.HeldOut:
    held = [*whole_sentences.load("dev"), *whole_sentences.load("test")]
    held += [*open_text.load("dev"), *open_text.load("test"), *open_text.load("check")]
    for path in files:
        lines = filter(str.strip, read_lines(path))
        held += [Sentence(json.loads(line)["text"] if path.suffix == ".jsonl" else line) for line in lines]
    return treebank.HeldOut(held)


def training_sentences(texts: Sequence[Path], exclude: Sequence[Path]) -> dict[str, list[str]]:
    """The open text, the treebank and `texts`, less every dev and test sentence and those of the files `exclude`."""
    held_out = _held_out(exclude)
    known = {kind: [" ".join(s.text.split()) for s in own] for kind, own in open_text.by_kind("train").items()}
    known["treebank"] = [_SPACE_INSIDE.sub("", s.text) for s in treebank.sentences().values() if s.words]
    kinds = {kind: [text for text in own if text not in held_out] for kind, own in known.items()}
    for path in sorted(corpus_path(open_text.SOURCES).glob("*/*")):
        if path.parent.name in kinds:
            kinds[path.parent.name] += _sure_sentences(_source_paragraphs(path), held_out)
    plain = (sentence for path in texts for sentence in _sure_sentences(_plain_paragraphs(path), held_out))
    kinds[PLAIN] = list(islice(plain, _PLAIN_SENTENCES))
    seen: set[str] = set()
    for kind, own in kinds.items():
        kinds[kind] = [text for text in dict.fromkeys(own) if text not in seen]
        seen.update(own)
    return {kind: own for kind, own in kinds.items() if own}
