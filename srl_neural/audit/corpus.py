"""A tagged corpus with its tags as written, and the file and line of every word."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import numpy as np

from srl_neural.audit.arrays import Codes, encode
from srl_neural.audit.files import File, open_file, placed_sentences
from srl_neural.core.errors import InputError, SrlError
from srl_neural.core.normalise import spelling
from srl_neural.formats import conllu, tagged, trees
from srl_neural.formats.kinds import InputKind
from srl_neural.formats.reading import STANDARD_INPUT, checked
from srl_neural.formats.tagged import Token

MAX_SENTENCE = 1000
"""Words in a sentence. The checks compare the spans of a sentence, whose number grows with its length squared."""

MAX_TAGS = 500

_LEAF_END = re.compile(r"[^\s()]\s*\)")


@dataclass(frozen=True, slots=True)
class Corpus:
    """The tokens of all the files, end to end. Tokens with the same `spelling` are one word, so case counts."""

    texts: list[str]  # [token]: the word as written
    words: Codes  # [token]: an index into `spellings`
    tags: Codes  # [token]: an index into `tag_names`
    lines: Codes  # [token]
    sentence: Codes  # [token]: an index into `starts` and `origins`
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
        """Each token's counterpart in the first copy of its sentence. Copies have the same codes in `column`."""
        copy, _ = encode(column[start:end].tobytes() for start, end in pairwise(self.starts.tolist()))
        first = np.unique(copy, return_index=True)[1]
        originals: Codes = np.arange(len(self)) + (self.starts[first[copy]] - self.starts[:-1])[self.sentence]
        return originals

    def without_copies(self) -> tuple["Corpus", Codes]:
        """The corpus without exact copies of sentences, and the index there of each token of this corpus."""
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


def _word_tokens(lines: Iterable[str]) -> Iterator[list[Token]]:
    numbered = ((number, line.split()) for number, line in enumerate(lines, 1))
    return ([Token(word, "", number) for word in words] for number, words in numbered if words)


def _sentence_tokens(file: File, with_tags: bool) -> Iterator[list[Token]]:
    """The words of any other format, with the tags that its reader gives."""
    for placed in placed_sentences(file):
        words = placed.sentence.words
        if placed.sentence.text and not words:
            raise InputError(file.name, placed.lines[0], "the sentence is not segmented into words")
        tokens = [Token(word.text, word.pos or "", placed.line(index)) for index, word in enumerate(words)]
        for token in tokens:
            if with_tags and not token.tag:
                raise InputError(file.name, token.line, f"{token.word[:30]!r} has no tag")
        if tokens:
            yield tokens


def _is_segmented_text(lines: Sequence[str]) -> bool:
    """Whether lines with no markup are words joined by `_`, and not tagged text with a tagset of its own."""
    try:
        next(tagged.read_tokens(lines, ""), None)
    except InputError:
        return any("_" in line for line in lines)
    return False


def _tokens(path: Path, kind: str | None, encoding: str, column: str | None) -> tuple[str, Iterator[list[Token]]]:
    file = open_file(path, kind, encoding)
    source, lines = file.name, file.lines
    if not kind and file.kind in (None, InputKind.text):  # tagged text has layouts that the first line does not show
        lines = list(lines)
        segmented = not column and file.kind == InputKind.text and _is_segmented_text(lines)
        file = file._replace(kind=InputKind.words if segmented else InputKind.tagged)
    match file.kind:
        case InputKind.tagged:
            return source, tagged.read_tokens(checked(lines, source, file.kind)[0], source)
        case InputKind.words if not column:
            return source, _word_tokens(checked(lines, source, file.kind)[0])
        case InputKind.trees | InputKind.conllu:
            lines, guess = checked(lines, source, file.kind)
            if guess not in (None, InputKind.text, file.kind):
                raise InputError(source, 1, f"this looks like {InputKind(guess).description}: use --input {guess}")
            is_trees = file.kind == InputKind.trees
            return source, _tree_tokens(lines, source) if is_trees else _conllu_tokens(lines, source, column)
    return source, _sentence_tokens(file, with_tags=bool(column))


def read_corpus(
    paths: Sequence[Path], kind: str | None = None, encoding: str = "utf-8", column: str | None = "upos"
) -> Corpus:
    """Read files, or standard input for none, as one corpus. Without `kind`, each file's format is detected.

    `column` is the tag column of CoNLL-U. With `column=None` no tags are needed, so segmented words will do.
    """
    return build_corpus(_tokens(path, kind, encoding, column) for path in paths or [STANDARD_INPUT])
