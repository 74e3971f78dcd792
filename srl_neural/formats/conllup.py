"""Writing Universal Propositions. The words follow its four columns, so the file also stands alone."""

from collections.abc import Iterable, Iterator

from srl_neural.core.labels import PUNCT
from srl_neural.core.roles import column_role
from srl_neural.core.sentence import Sentence
from srl_neural.formats.conll import frames_by_target
from srl_neural.formats.words import joined

_HEADER = "# global.columns = ID UP:PRED UP:ARGHEADS UP:ARGSPANS FORM XPOS\n"
_RANKS = dict.fromkeys(("N", "Np", "Ny", "P", "V", "NOUN", "PROPN", "PRON", "VERB"), 0) | {"A": 1, PUNCT: 3}


def _head(sentence: Sentence, first: int, last: int) -> int:
    """A guess, as no dependency tree is at hand: the first noun, pronoun or verb, else the first other word."""
    return min(range(first, last), key=lambda index: _RANKS.get(sentence.words[index].pos or "", 2))


def _block(sentence: Sentence, name: str) -> str:
    roles: dict[int, str] = {}
    prefix = sentence.notation.role_prefix
    for row, (frame, target) in frames_by_target(sentence, "CoNLL-U").items():
        ranges = [(column_role(argument.role, prefix), *sentence.word_range(argument)) for argument in frame.arguments]
        heads = [f"{role}:{_head(sentence, first, last) + 1}" for role, first, last in ranges]
        if (verb := sentence.word_range(frame.predicate)) != (row, row + 1):
            ranges.append(("V", *verb))
            heads.append(f"V:{verb[0] + 1}")
        spans = [f"{role}:{first + 1}-{last}" for role, first, last in ranges]
        sense = joined(target.sense or target.lemma).strip("_") or "-"  # `_` means that there is none
        roles[row] = f"{sense}\t{'|'.join(heads) or '_'}\t{'|'.join(spans) or '_'}"
    empty = "_\t_\t_"
    rows = [
        f"{index + 1}\t{roles.get(index, empty)}\t{' '.join(word.text.split())}\t{joined(word.pos or '_')}\n"
        for index, word in enumerate(sentence.words)
    ] or [f"1\t{empty}\t_\t_\n"]  # a block needs a line, and blocks must stay in step with the input
    return f"# sent_id = {name}\n# text = {' '.join(sentence.text.split())}\n{''.join(rows)}\n"


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    """A `sent_id` must be one token and unique, so a repeated one gains the sentence's number."""
    taken: set[str] = set()  # without the numbers of unnamed sentences, so that running text needs no memory
    last_unnamed = 0
    for number, sentence in enumerate(sentences, 1):
        given = "" if sentence.id is None else joined(str(sentence.id))
        name = given or str(number)
        while name in taken or (name.isdecimal() and len(name) < 20 and int(name) <= last_unnamed):
            name = f"{name}-{number}"
        if name == str(number) and not given:
            last_unnamed = number
        else:
            taken.add(name)
        yield _HEADER * (number == 1) + _block(sentence, name)
