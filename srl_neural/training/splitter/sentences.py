"""The sentences that the splitter learns from, by kind of text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from pathlib import Path

from srl_neural.core.splitting.stops import stops
from srl_neural.corpora import open_text, treebank, whole_sentences
from srl_neural.corpora.raw_text import listed_sentences, plain_paragraphs, source_paragraphs

PLAIN = "plain"
"""The kind of the text files that the caller gives."""

_PLAIN_SENTENCES = 300_000
_NOT_PROSE = re.compile(r"[{}=|\\$<#]")
_SPACE_INSIDE = re.compile(r" (?=[,.;:!?)”…])|(?<=[(“]) ")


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
    return treebank.HeldOut([*held, *listed_sentences(files)])


def training_sentences(texts: Sequence[Path], exclude: Sequence[Path]) -> dict[str, list[str]]:
    """The open text, the treebank and `texts`, less every dev and test sentence and those of the files `exclude`."""
    held_out = _held_out(exclude)
    known = {kind: [" ".join(s.text.split()) for s in own] for kind, own in open_text.by_kind("train").items()}
    known["treebank"] = [_SPACE_INSIDE.sub("", s.text) for s in treebank.sentences().values() if s.words]
    kinds = {kind: [text for text in own if text not in held_out] for kind, own in known.items()}
    for kind in known:
        kinds[kind] += _sure_sentences(source_paragraphs(kind), held_out)
    plain = _sure_sentences((line for line in plain_paragraphs(texts) if line.rstrip().endswith(".")), held_out)
    kinds[PLAIN] = list(islice(plain, _PLAIN_SENTENCES))
    seen: set[str] = set()
    for kind, own in kinds.items():
        kinds[kind] = [text for text in dict.fromkeys(own) if text not in seen]
        seen.update(own)
    return {kind: own for kind, own in kinds.items() if own}
