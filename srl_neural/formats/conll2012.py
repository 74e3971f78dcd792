"""The layout of CoNLL-2012 (OntoNotes), and the shorter one of the PropBank's own releases.

Both start with document, part, word number, word, POS, tree, lemma and frameset. The first then has word sense,
speaker and names before its propositions, and coreference after them.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from srl_neural.core.sentence import Sentence
from srl_neural.formats import conll
from srl_neural.formats.conll import RowError
from srl_neural.formats.conll2005 import Mark, is_brackets, labelled
from srl_neural.formats.conventions import Conventions

_COMMENT = re.compile(r"#\s*(?:begin|end) document")


def _sentence(conventions: Conventions, lines: Sequence[str]) -> Sentence:
    columns = conll.split_columns(lines)
    if len(columns) < 8:
        raise RowError(0, f"expected 8 columns or more, found {len(columns)}")
    documents, parts, numbers, words, tags, tree, lemmas, framesets, *propositions = columns
    conll.check_numbers(numbers, first=int(numbers[0] == "1"))
    if words[0] == "[WORD]":
        raise RowError(0, "this is a skeleton file, with its words masked; give the _conll file made from it")
    if propositions and not is_brackets(propositions[0]):
        propositions = propositions[3 : None if is_brackets(propositions[-1]) else -1]
    # A lemma with no frameset has only a word sense.
    marks: list[Mark] = [
        (row, lemmas[row], frameset if "." in frameset else f"{lemmas[row]}.{frameset}")
        for row, frameset in enumerate(framesets)
        if frameset != "-"
    ]
    conll.check_propositions(len(marks), propositions, 8)
    name, tabs = f"{documents[0]}:{parts[0]}", "\t" in lines[0]
    return labelled(words, conll.optional(tags), [tree], marks, propositions, conventions, tabs=tabs, name=name)


def read(lines: Iterable[str], source: str) -> Iterator[Sentence]:
    conventions = Conventions(vietnamese=False, role_prefix="ARG")
    return conll.read_sentences(lines, source, partial(_sentence, conventions), _COMMENT)
