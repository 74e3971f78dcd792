"""Writing Universal Propositions. The words follow its four columns, so the file also stands alone."""

from collections.abc import Iterable, Iterator

from srl_neural.core.errors import SrlError
from srl_neural.core.labels import PUNCT
from srl_neural.core.sentence import Sentence
from srl_neural.formats.conll import short_role
from srl_neural.formats.words import joined

_HEADER = "# global.columns = ID UP:PRED UP:ARGHEADS UP:ARGSPANS FORM XPOS\n"
_RANKS = dict.fromkeys(("N", "Np", "Ny", "P", "V", "NOUN", "PROPN", "PRON", "VERB"), 0) | {"A": 1, PUNCT: 3}


def _head(sentence: Sentence, first: int, last: int) -> int:
    """A guess, as no dependency tree is at hand: the first noun, pronoun or verb, else the first other word."""
    return min(range(first, last), key=lambda index: _RANKS.get(sentence.words[index].pos or "", 2))


def _block(sentence: Sentence, name: str) -> str:
    roles: dict[int, str] = {}
    for frame in sentence.frames:
        target, end = sentence.word_range(frame.predicate)
        if target in roles:
            raise SrlError(
                f"CoNLL-U cannot hold two frames of one word, as in {sentence.text[:60]!r}; use --format jsonl"
            )
        ranges = [(short_role(argument.role), *sentence.word_range(argument)) for argument in frame.arguments]
        heads = [f"{role}:{_head(sentence, first, last) + 1}" for role, first, last in ranges]
        if end > target + 1:
            ranges.append(("V", target, end))
            heads.append(f"V:{target + 1}")
        spans = [f"{role}:{first + 1}-{last}" for role, first, last in ranges]
        verb = joined(frame.predicate.text).strip("_") or "-"  # `_` means that there is none
        roles[target] = f"{verb}\t{'|'.join(heads) or '_'}\t{'|'.join(spans) or '_'}"
    empty = "_\t_\t_"
    rows = [
        f"{index + 1}\t{roles.get(index, empty)}\t{' '.join(word.text.split())}\t{joined(word.pos or '_')}\n"
        for index, word in enumerate(sentence.words)
    ] or [f"1\t{empty}\t_\t_\n"]  # a block needs a line, and blocks must stay in step with the input
    return f"# sent_id = {' '.join(name.split())}\n# text = {' '.join(sentence.text.split())}\n{''.join(rows)}\n"


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    for number, sentence in enumerate(sentences, 1):
        yield _HEADER * (number == 1) + _block(sentence, str(number if sentence.id is None else sentence.id))
