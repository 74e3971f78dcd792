"""What the CRFs see of each word, as columns of numbers: its analysis, and what the rules make of its phrase."""

from array import array
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple
from zlib import crc32

from srl_neural.malayalam.adjuncts import ADJUNCT_ROLES, suggested_role
from srl_neural.malayalam.analysis import Analysis
from srl_neural.malayalam.clauses import Parse
from srl_neural.malayalam.karaka import ROLES

VERSION = 1  # of the columns and templates; stored weights mean nothing under others

# fmt: off
ATTRIBUTES = [
    "text", "root", "end2", "end3", "end4", "end6", "end8", "start4", "pos",
    "tag",  # POS, verb form, case, clitics and postposition
    "kind",  # the same, coarser
    "case", "clitics", "postposition", "classes", "form", "mood",
]
FLAGS = [
    "verb", "finite", "quotative", "relative", "comma", "quote", "stop", "punctuation",
    "dependent",  # a postposition, a particle or the like, which belongs to the word before it
    "dative", "accusative", "focus",
]
PHRASE_COLUMNS = [
    "opens", "closes",  # the kind of phrase that starts or ends here
    "nominative",  # 1 if a nominative phrase ends here, 2 if it is animate
    "role", "suggested",  # by the karaka rules for the nearest verb, and by the word's form
    "joined",  # a noun that sandhi joins to the next verb
    "clause",  # for a verb, the length of its clause
    "holds",  # whether the phrase is a doubtful compound, and has an animate member
]
_NOUN_CLASSES = (
    "time", "guessed", "human", "group", "animal", "feeling", "place", "thing", "abstract", "stem", "degree", "linker",
    "when", "how",
)
# fmt: on
# "open" is a phrase of the clause to which no rule gives a role.
ROLE_NUMBERS = {role: number for number, role in enumerate((None, "open", *ROLES, *ADJUNCT_ROLES))}


@lru_cache(maxsize=100_000)
def code(value: object) -> int:
    return crc32(str(value).encode(errors="replace"))


@lru_cache(maxsize=10_000)
def _grammar(mark: str, features: tuple[Any, ...]) -> bytes:
    """The `ATTRIBUTES` from `pos` on and the `FLAGS`, from an analysis less its root. `mark` is for punctuation."""
    word = Analysis(mark, *features)
    clitics, verb = word.clitics, word.pos == "VERB"
    if verb:
        classes = " ".join(sorted(word.classes - {"auxiliary", "modal", "light"})) + " passive" * word.passive
    else:
        classes = next((name for name in _NOUN_CLASSES if name in word.classes), "")
    marked = [name for name in clitics if name not in ("and", "or", "emphatic", "focus")][-1:]
    kind = f"{'NOUN' if word.pos == 'PRON' else word.pos}{mark} {word.form} {word.case} {marked}"
    tag = f"{word.pos}{mark} {word.form} {word.case} {clitics} {word.postposition}"
    attributes = word.pos + mark, tag, kind, word.case, clitics, word.postposition, classes, word.form, word.mood
    flags = (
        verb,
        word.pos == "AUX" or clitics[-1:] == ("copula",) or (word.form == "finite" and not marked),
        word.pos == "SCONJ" or "quotative" in clitics,
        verb and (word.form == "participle" or "attributive" in clitics),
        mark == ",",
        bool(mark) and mark in "'\"‘’“”",
        word.pos == "CCONJ" or (bool(mark) and mark in ".?!;:"),
        word.pos == "PUNCT",
        word.pos in ("ADP", "PART", "AUX", "SCONJ", "PUNCT") or "linker" in word.classes,
        word.case == "dative",
        word.case == "accusative" and not word.postposition,
        "copula" in clitics,
    )
    return array("I", [*map(code, attributes), *flags]).tobytes()


@lru_cache(maxsize=100_000)
def _describe(text: str, word: Analysis) -> tuple[bytes, int]:
    """A word's `ATTRIBUTES` and `FLAGS`, packed for numpy, and the role that it suggests."""
    grammar = _grammar(word.root if word.pos == "PUNCT" else "", word[1:])
    parts = text, word.root, text[-2:], text[-3:], text[-4:], text[-6:], text[-8:], text[:4]
    codes = [crc32(part.encode("utf-8", "replace")) for part in parts]
    return array("I", codes).tobytes() + grammar, ROLE_NUMBERS[suggested_role(word)]


EDGE = _describe("", Analysis("#", "PUNCT"))[0]  # stands between sentences


class Described(NamedTuple):
    """A parse with its columns, as the bytes of (words, columns) tables."""

    parse: Parse
    words: bytes
    phrases: bytes


def describe(parse: Parse) -> Described:
    tokens, phrases, clauses = parse
    known = [_describe(token.spelling, token.analysis) for token in tokens]
    starts, ends, nominative, role, clause_length, compound = ([0] * len(tokens) for _ in range(6))
    suggested = [suggestion for _, suggestion in known]
    for phrase in phrases:
        end = phrase.last - 1
        starts[phrase.first] = ends[end] = code(phrase.kind)
        if phrase.head is not tokens[end].analysis:
            suggested[end] = ROLE_NUMBERS[suggested_role(phrase.head)]
        if phrase.nominative:
            nominative[end] = 1 + phrase.head.animate
        for boundary in phrase.boundaries:
            ends[boundary - 1] = 1
            compound[end] |= 1 + 2 * tokens[boundary - 1].analysis.animate
    for clause in reversed(clauses):  # a shared phrase keeps the role of its first verb
        for phrase, name in clause.roles.items():
            role[phrase.last - 1] = ROLE_NUMBERS[name]
        clause_length[clause.verb.last - 1] = clause.verb.last - min([p.first for p in (clause.verb, *clause.phrases)])
    rows = zip(
        starts, ends, nominative, role, suggested, [t.joined for t in tokens], clause_length, compound, strict=True
    )
    return Described(parse, b"".join([word for word, _ in known]), array("I", chain.from_iterable(rows)).tobytes())
