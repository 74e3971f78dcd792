"""A tagged corpus with the user's own tags, and the place of every word."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import numpy as np

from srl_neural.audit.arrays import Codes, encode
from srl_neural.core.errors import InputError, SrlError
from srl_neural.core.files import STDIN, read_lines
from srl_neural.core.normalise import spelling
from srl_neural.formats import conllu, tagged, trees
from srl_neural.formats.reading import KINDS, checked
from srl_neural.formats.tagged import Token

MAX_SENTENCE = 1000
"""Words in a sentence. Two copies of one sentence share n-grams by the square of its length."""

MAX_TAGS = 500

_LEAF_END = re.compile(r"[^\s()]\s*\)")


@dataclass(frozen=True, slots=True)
class Corpus:
    """The tokens of all files in one run. Words are the same if their `spelling` is, so case counts."""

    texts: list[str]  # by token: the word as written
    words: Codes  # by token: an index into `spellings`
    tags: Codes  # by token: an index into `tag_names`
    lines: Codes  # by token
    sentence: Codes  # by token: an index into `starts` and `origins`
    starts: Codes  # the first token of each sentence, then the number of tokens
    origins: list[tuple[str, int]]  # the file of each sentence, and its number there
    spellings: list[str]
    tag_names: list[str]

    def __len__(self) -> int:
        return len(self.texts)

    def summary(self) -> str:
        return f"Sentences: {len(self.origins):,}. Words: {len(self):,}."

    def bounds(self, token: int) -> tuple[int, int]:
        """The tokens of the sentence that holds `token`, as first and last (exclusive)."""
        sentence = self.sentence[token]
        return int(self.starts[sentence]), int(self.starts[sentence + 1])

    def place(self, token: int) -> dict[str, Any]:
        file, number = self.origins[self.sentence[token]]
        word = token - self.bounds(token)[0] + 1
        return {"file": file, "line": int(self.lines[token]), "sentence": number, "word": word}

    def where(self, token: int) -> str:
        return f"{self.origins[self.sentence[token]][0]}:{self.lines[token]}"

    def text(self, first: int, last: int) -> str:
        """Tokens with `_` inside words, so that the segmentation shows."""
        return " ".join([text.replace(" ", "_") for text in self.texts[first:last]])

    def around(self, first: int, last: int, width: int = 5) -> dict[str, str]:
        start, end = self.bounds(first)
        return {"left": self.text(max(start, first - width), first), "right": self.text(last, min(end, last + width))}

    def originals(self, column: Codes) -> Codes:
        """For each token, the same token in the first sentence that equals its own in `column`."""
        copy, _ = encode(column[start:end].tobytes() for start, end in pairwise(self.starts.tolist()))
        first = np.unique(copy, return_index=True)[1]
        originals: Codes = np.arange(len(self)) + (self.starts[first[copy]] - self.starts[:-1])[self.sentence]
        return originals

    def without_copies(self) -> tuple["Corpus", Codes]:
        """The corpus less the sentences that repeat one, tags and all, and where each token is in it."""
        kept, places = np.unique(self.originals(self.words * MAX_TAGS + self.tags), return_inverse=True)
        old, starts, sentence = np.unique(self.sentence[kept], return_index=True, return_inverse=True)
        smaller = replace(
            self,
            texts=[self.texts[token] for token in kept.tolist()],
            words=self.words[kept],
            tags=self.tags[kept],
            lines=self.lines[kept],
            sentence=sentence,
            starts=np.append(starts, len(kept)),
            origins=[self.origins[number] for number in old.tolist()],
        )
        return smaller, places

    def tag_counts(self) -> Codes:
        """How often each word has each tag: [word, tag]."""
        shape = len(self.spellings), len(self.tag_names)
        return np.bincount(self.words * shape[1] + self.tags, minlength=shape[0] * shape[1]).reshape(shape)


def build_corpus(files: Iterable[tuple[str, Iterable[Sequence[Token]]]]) -> Corpus:
    """Join the sentences of each named file."""
    texts, lines, tags, starts, origins = [], [], [], [0], []
    forms: dict[str, str] = {}
    codes: dict[str, int] = {}
    for source, sentences in files:
        for number, tokens in enumerate(sentences, 1):
            if len(tokens) > MAX_SENTENCE:
                cause = f"the sentence has {len(tokens):,} words, over the limit of {MAX_SENTENCE:,}"
                raise InputError(source, tokens[0].line, cause)
            for word, tag, line in tokens:
                texts.append(forms.setdefault(word, word))
                tags.append(codes.setdefault(tag, len(codes)))
                lines.append(line)
            if len(codes) > MAX_TAGS:
                cause = f"there are more than {MAX_TAGS} different tags, the limit; does each word come before its tag?"
                raise InputError(source, tokens[0].line, cause)
            starts.append(len(texts))
            origins.append((source, number))
    if not texts:
        raise SrlError("the input holds no words")
    words, spellings = encode(map(spelling, texts))
    sentence = np.repeat(np.arange(len(origins)), np.diff(starts))
    return Corpus(
        texts, words, np.array(tags), np.array(lines), sentence, np.array(starts), origins, spellings, list(codes)
    )


def _tree_tokens(lines: Iterable[str], source: str) -> Iterator[list[Token]]:
    text = list(lines)
    for first, tree in trees.read_numbered(text, source):
        leaves = [node for node in tree.nodes() if node.word is not None]
        # A leaf ends at the bracket that follows a word, which gives its line in an indented tree.
        ends = (index + 1 for index in range(first - 1, len(text)) for _ in _LEAF_END.finditer(text[index]))
        numbers = list(islice(ends, len(leaves)))
        yield [
            Token(leaf.word or "", leaf.label.split("-")[0] or leaf.label.removesuffix("-H"), number)
            for leaf, number in zip(leaves, numbers + [first] * len(leaves), strict=False)
            if leaf.end > leaf.start
        ]


def _conllu_tokens(lines: Iterable[str], source: str, column: str | None) -> Iterator[list[Token]]:
    for block in conllu.read_blocks(lines, source):
        tokens = [Token(row.form, getattr(row, column) if column else "", row.line) for row in block.words()]
        for token in tokens:
            if column and token.tag in ("", "_"):
                cause = f"{token.word[:30]!r} has no {column.upper()} tag; --column chooses upos or xpos"
                raise InputError(source, token.line, cause)
        yield tokens


def open_files(paths: Sequence[Path], encoding: str) -> Iterator[tuple[str, Iterator[str]]]:
    """The name and the lines of each file. No file, or `-`, is standard input."""
    for path in paths or [Path("-")]:
        yield (STDIN, read_lines(None, encoding)) if str(path) == "-" else (str(path), read_lines(path, encoding))


def _tokens(lines: Iterable[str], source: str, kind: str, column: str | None) -> Iterator[list[Token]]:
    lines, guess = checked(lines, source, kind)
    if kind == "tagged":
        return tagged.read_tokens(lines, source)
    if kind == "words":
        numbered = ((number, line.split()) for number, line in enumerate(lines, 1))
        return ([Token(word, "", number) for word in words] for number, words in numbered if words)
    if guess in ("tagged", "trees", "conllu") and guess != kind:
        raise InputError(source, 1, f"this looks like {KINDS[guess]}: use --input {guess}")
    return _tree_tokens(lines, source) if kind == "trees" else _conllu_tokens(lines, source, column)


def read_corpus(
    paths: Sequence[Path], kind: str = "tagged", encoding: str = "utf-8", column: str | None = "upos"
) -> Corpus:
    """Read `tagged`, `trees` or `conllu` files as one corpus; `column` is the tag column of CoNLL-U.

    With `column=None` tags are not needed, so segmented `words` will do too.
    """
    kinds = ["tagged", "trees", "conllu"] + ["words"] * (column is None)
    if kind not in kinds:
        raise SrlError(f"this check cannot read --input {kind}; choose from {', '.join(kinds)}")
    return build_corpus((source, _tokens(lines, source, kind, column)) for source, lines in open_files(paths, encoding))
