"""The paper's training format: word, POS and role on each line, and an empty line after each sentence."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from srl_neural.core.errors import InputError
from srl_neural.core.iob import to_ranges
from srl_neural.core.sentence import Argument, Frame, Sentence
from srl_neural.malayalam.analyser import Analyser
from srl_neural.malayalam.clauses import parse
from srl_neural.malayalam.lexicon import Lexicon
from srl_neural.malayalam.spelling import has_letters
from srl_neural.malayalam.tagger import tag

_VERB = frozenset({"V", "Rel"})
_NO_ROLE = frozenset({"O", "_", "-"})


def _sentence(analyser: Analyser, rows: list[list[str]]) -> Sentence:
    """The columns do not say which verb a role belongs to, so it goes to the next, or else the last.

    The verbs are the words marked `V` or `Rel`, or with none marked, those that the rules find outside the roles.
    """
    words, parts_of_speech, roles = zip(*rows, strict=True)
    sentence = Sentence.from_words(words, parts_of_speech)
    # A role with no B- or I- goes on for as long as it is repeated.
    marked = [role if role.startswith(("B-", "I-")) else f"I-{role}" for role in roles]
    tags = ["O" if name[2:] in _NO_ROLE else name for name in marked]
    ranges = to_ranges(tags)
    verbs = [(first, last) for role, first, last in ranges if role in _VERB]
    if not verbs:
        groups = [(clause.verb.first, clause.verb.last) for clause in parse(tag(analyser, sentence)).clauses]
        verbs = [(first, last) for first, last in groups if set(tags[first:last]) == {"O"}]
    if not verbs:  # Malayalam ends with its verb
        free = [index for index, word in enumerate(words) if tags[index] == "O" and has_letters(word)]
        verbs = [(index, index + 1) for index in free[-1:] if ranges]
    arguments: dict[tuple[int, int], list[Argument]] = {verb: [] for verb in verbs}
    for role, first, last in ranges:
        if verbs and role not in _VERB:
            verb = next((verb for verb in verbs if verb[0] >= last), verbs[-1])
            arguments[verb].append(Argument(role, *sentence.span(first, last)))
    return replace(sentence, frames=tuple(Frame(sentence.span(*verb), tuple(arguments[verb])) for verb in verbs))


def read(lines: Iterable[str], source: str) -> Iterator[Sentence]:
    analyser = Analyser(Lexicon())
    rows: list[list[str]] = []
    for number, line in enumerate(chain(lines, [""]), 1):
        tabbed = [cell.strip() for cell in line.split("\t") if cell.strip()]  # between tabs, a word can have spaces
        cells = tabbed if len(tabbed) == 3 else line.split()
        if len(cells) == 3 and cells[2] not in ("B-", "I-"):
            rows.append(cells)
        elif cells:
            cause = (
                "the role has no name"
                if len(cells) == 3
                else f"expected 3 columns (word, POS, role), found {len(cells)}"
            )
            raise InputError(source, number, cause)
        elif rows:
            yield _sentence(analyser, rows)
            rows = []
