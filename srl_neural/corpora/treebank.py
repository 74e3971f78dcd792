"""The VietTreebank of 2023, and the sentences that training must not see."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from pathlib import Path

from srl_neural.core.files import read_lines
from srl_neural.core.normalise import text_key
from srl_neural.core.sentence import Sentence
from srl_neural.core.tree import Tree
from srl_neural.corpora.folder import corpus_path
from srl_neural.formats import trees

FILES = ("file_0.0.txt", "file_0.1.txt", "file_1.txt", "file_2.txt", "file_3.1.txt", "file_3.2.txt")
_DISTINCTIVE = 10  # letters; a shorter clause turns up inside unrelated sentences
_PASSAGE = 30  # letters

# The published files' slips: phrase labels without their brackets, a stray `_`, and a word without its own.
_STRAY = re.compile(r"(?:^\s*|(?<=\) ))(?:UCP|VP) (?=\()|(?<=\))_")
_BARE_WORD = re.compile(r"^\s*(N-H tin_học)(?=\))")


def mended(line: str) -> str:
    return _BARE_WORD.sub(r"(\1)", _STRAY.sub("", line))


@cache
def _read(path: Path) -> list[Sentence]:
    return list(trees.read(map(mended, read_lines(path)), str(path)))


def sentences() -> dict[str, Sentence]:
    """Every tree, by its file and its number from 1, as in `file_1.txt:12`."""
    return {
        f"{name}:{number}": sentence
        for name in FILES
        for number, sentence in enumerate(_read(corpus_path(f"treebank/{name}")), 1)
    }


def _is_name(node: Tree) -> bool:
    return node.word is not None and node.end > node.start and node.label.partition("-")[0] == "NNP"


def join_names(sentence: Sentence) -> Sentence:
    """Make each name one word, as the 2009 release has it; that of 2023 splits names into syllables."""

    def rebuild(node: Tree, start: int) -> Tree:
        if not node.children:
            return node._replace(start=start, end=start + node.end - node.start)
        children: list[Tree] = []
        for is_name, group in groupby(node.children, _is_name):
            run = list(group)
            for child in [run[0]._replace(word="_".join(leaf.word or "" for leaf in run))] if is_name else run:
                children.append(rebuild(child, children[-1].end if children else start))
        return Tree(node.label, start, children[-1].end, tuple(children))

    if sentence.tree is None:
        return sentence
    joined = Sentence.from_tree(rebuild(sentence.tree, 0))
    return Sentence(joined.text, joined.words, joined.tree, sentence.frames, sentence.predicates_given)


class HeldOut:
    """Tells whether a text is, or holds, one of some sentences or clauses, however it is spaced or segmented."""

    def __init__(self, held: Iterable[Sentence]) -> None:
        self._keys = {text_key(" ".join(w for w in sentence.text.split() if w[0] != "*")) for sentence in held}
        self._passages = {key[at : at + _PASSAGE] for key in self._keys for at in range(len(key) - _PASSAGE + 1)}
        self._by_opening: dict[str, list[str]] = {}
        for key in self._keys:
            if len(key) >= _DISTINCTIVE:
                self._by_opening.setdefault(key[:_DISTINCTIVE], []).append(key)

    def __contains__(self, text: str) -> bool:
        key = text_key(text)
        return key in self._keys or any(
            key.startswith(held, at)
            for at in range(len(key))
            for held in self._by_opening.get(key[at : at + _DISTINCTIVE], ())
        )

    def resembles(self, text: str) -> bool:
        """Also true for a text that shares a passage with one, as the same sentence in another release may."""
        key = text_key(text)
        return text in self or any(key[at : at + _PASSAGE] in self._passages for at in range(len(key)))
