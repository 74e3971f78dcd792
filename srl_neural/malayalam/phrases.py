"""Analysed words into chunks: noun phrases with their postpositions, verb groups, and the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from srl_neural.malayalam.analysis import Analysis
from srl_neural.malayalam.tagger import Token

_NOMINAL = ("NOUN", "PRON", "NUM")
_NAME_CLASSES = frozenset({"human", "masculine", "feminine", "guessed"})
_QUOTES = frozenset("'\"‘’“”`")
_BREAKS = frozenset(".?!;:…।")
_QUANTIFIERS = ("എല്ലാവർ", "എല്ലാം", "ചിലർ", "പലർ", "ആർ", "ആര്", "ഒരാൾ", "ഇരുവർ", "രണ്ടുപേർ", "ഒന്ന്", "ചിലത്", "പലത്")
_LIST_ENDS = ("എന്നിവ", "എന്നീ", "എന്നിവിട", "തുടങ്ങിയ", "മുതലായ")


@dataclass(slots=True, eq=False)
class Phrase:
    """The words `first` to `last` (exclusive). An `open` phrase is one that no karaka rule can use."""

    kind: Literal["noun", "verb", "open", "break"]
    first: int
    last: int
    head: Analysis
    boundaries: list[int] = field(default_factory=list)  # where a compound might really be two phrases

    @property
    def nominative(self) -> bool:
        """Whether it could be a subject or an object without a case ending."""
        head = self.head
        if self.kind != "noun" or head.case != "nominative" or head.postposition or _modifies(head):
            return False
        return "time" not in head.classes and "adverbial" not in head.clitics and "quotative" not in head.clitics


def _modifies(word: Analysis) -> bool:
    """Whether a word needs a noun after it."""
    if word.clitics[-1:] == ("adverbial",):
        return False
    if word.pos in ("DET", "ADJ") or "degree" in word.classes or word.clitics[-1:] == ("attributive",):
        return True
    if word.postposition or "copula" in word.clitics:
        return False
    return word.case == "genitive" or (word.pos == "NUM" and word.case == "nominative" and not word.clitics)


def _attachment(left: Analysis, right: Token) -> Literal["firm", "loose"] | None:
    """Whether a word is in one phrase with the next. Two nouns side by side may be a compound or two arguments."""
    word = right.analysis
    if "degree" in left.classes and word.pos in ("NOUN", "PRON") and not word.clitics and "stem" not in word.classes:
        return None
    if _modifies(left) or "linker" in word.classes or word.root.startswith(_LIST_ENDS):
        return "firm"
    if left.number == "plural" and left.case in ("nominative", "locative") and word.root in _QUANTIFIERS:
        return "firm"  # കുട്ടികൾ എല്ലാവരും, അവരിൽ ചിലർ
    if "when" in left.classes and "time" in word.classes and not left.clitics:  # ഇന്നലെ രാത്രി
        return "firm"
    if left.pos != "NOUN" or left.case != "nominative" or left.clitics or left.postposition:
        return None
    if "time" in left.classes:
        return "firm" if word.pos == "NUM" or "time" in word.classes else None
    if "stem" in left.classes and word.pos != "PRON":
        return "firm"
    if word.pos != "NOUN" or left.number == "plural" or right.joined or "time" in word.classes:
        return None
    if "feeling" in word.classes and "copula" in word.clitics:  # മാങ്ങ ഇഷ്ടമാണ്
        return None
    if left.classes & {"human", "animal"}:
        name = word.case == "nominative" and not word.root.endswith("ം") and word.classes <= _NAME_CLASSES
        return "loose" if name and word.number != "plural" else None
    if left.root.endswith("ം") and "place" not in left.classes:
        return None
    two_things = "thing" in left.classes and (word.animate or (word.case != "nominative" and "thing" in word.classes))
    return None if two_things else "loose"


def _continues_verb(main: Analysis, word: Analysis) -> bool:
    """Whether a verb only adds aspect or mood to the one before it."""
    if main.form == "base":  # വരുകയും ചെയ്തു
        return word.root in ("ചെയ്യുക", "ഉണ്ടാകുക", "ഇല്ല")
    if main.form == "infinitive":
        return "modal" in word.classes
    if main.form == "converb":
        return bool(word.classes & {"auxiliary", "existential"})
    # A converb that is spelled as the finite verb is, with a full vowel, joins the next: ഓടി കയറി.
    return (main.form, main.tense, main.clitics) == ("finite", "past", ())


def _pointed_at(tokens: Sequence[Token], index: int) -> bool:
    return index > 0 and tokens[index - 1].analysis.root in ("ഈ", "ആ")


def _extend(phrase: Phrase, tokens: Sequence[Token], index: int) -> bool:
    """Add the word at `index` to the phrase before it, if it belongs there."""
    head, word = phrase.head, tokens[index].analysis
    if phrase.kind == "break":
        return False
    if word.pos in ("PART", "AUX", "SCONJ"):
        name = {"PART": "focus", "AUX": "copula", "SCONJ": "quotative"}[word.pos]
        phrase.head = head.with_clitic(name, *word.clitics)
        if phrase.kind == "verb":
            return True  # it marks the clause, and is no part of the predicate
    elif word.pos == "ADP":
        if phrase.kind == "verb":
            phrase.head = head._replace(postposition=word.root)
            return True
        phrase.head = head._replace(postposition=word.postposition or word.root, clitics=word.clitics)
    elif phrase.kind == "verb":
        if "linker" in word.classes:
            phrase.head = head.with_clitic("quotative", "attributive")
            return True
        if word.pos != "VERB" or phrase.last != index or not _continues_verb(head, word):
            return False
        # With കഴിയുക, "can", the one who can is a dative.
        classes = head.classes | (word.classes & {"knowing"} if head.form == "infinitive" else set())
        if not word.classes & {"auxiliary", "modal", "existential", "intransitive"} and head.form == "finite":
            classes = word.classes
        phrase.head = word._replace(root=head.root, classes=classes, passive=head.passive)
    elif word.pos in _NOMINAL or _modifies(word):
        attachment = _attachment(head, tokens[index])
        # In ഈ കൃതി ലോകത്തിൽ, the demonstrative has closed its phrase with the first noun.
        if attachment is None or (
            attachment == "loose" and word.case != "nominative" and _pointed_at(tokens, index - 1)
        ):
            return False
        if attachment == "loose":
            phrase.boundaries.append(index)
        phrase.head = word
        if not word.classes and attachment == "loose" and "human" in head.classes:  # a surname
            phrase.head = word._replace(classes=head.classes & {"human", "guessed"})
        elif word.pos == "NUM" and "time" in head.classes:  # the day of a month
            phrase.head = word._replace(classes=head.classes)
    elif "degree" in head.classes and word.pos == "ADV":
        phrase.head = word
    else:
        return False
    phrase.last = index + 1
    return True


def _coordinate(phrases: list[Phrase], tokens: Sequence[Token]) -> list[Phrase]:
    """Make one phrase of രാമനും സീതയും, and of a list that ends in a word such as എന്നിവ."""
    merged: list[Phrase] = []  # from the end backwards, since the last member carries the case
    listing = False
    list_ends = {index for index, token in enumerate(tokens) if token.analysis.root.startswith(_LIST_ENDS)}
    for phrase in reversed(phrases):
        right = merged[-1] if merged else None
        ends_list = not list_ends.isdisjoint(range(phrase.first, phrase.last))
        if right is not None and phrase.kind == right.kind == "noun":
            paired = phrase.head.clitics[-1:] in (("and",), ("or",)) and (
                phrase.head.case == "genitive"
                or (phrase.head.case == right.head.case and phrase.head.clitics[-1] in right.head.clitics)
            )
            listed = listing and phrase.head.case == "nominative" and tokens[phrase.last].word.text == ","
            if paired or listed:
                right.first, right.boundaries = (
                    phrase.first,
                    phrase.boundaries if phrase.head.case != "nominative" else [],
                )
                listing = listing or ends_list
                continue
        listing = ends_list
        merged.append(phrase)
    return merged[::-1]


def chunk(tokens: Sequence[Token]) -> list[Phrase]:
    phrases: list[Phrase] = []
    adjacent = False  # whether the last phrase can still grow
    bracketed = _bracketed(tokens)
    for index, token in enumerate(tokens):
        word = token.analysis
        if index in bracketed or (word.pos == "PUNCT" and word.root in _QUOTES):
            continue
        if index + 1 < len(tokens) and "light" in tokens[index + 1].analysis.classes:
            adjacent = False
        elif word.pos == "CCONJ" or (word.pos == "PUNCT" and word.root[0] in _BREAKS):
            quoted = index + 1 < len(tokens) and tokens[index + 1].analysis.pos == "SCONJ"
            if not quoted and word.root not in ("അല്ലെങ്കിൽ", "അതോ"):
                phrases.append(Phrase("break", index, index + 1, word))
        elif word.pos == "PUNCT":
            adjacent = False
        elif not (adjacent and phrases and _extend(phrases[-1], tokens, index)):
            first = index - ("light" in word.classes)
            phrases.append(Phrase("verb" if word.pos == "VERB" else "open", first, index + 1, word))
            adjacent = True
    for phrase in phrases:
        if phrase.kind == "open" and phrase.head.pos in _NOMINAL and phrase.head.clitics[-1:] != ("attributive",):
            phrase.kind = "noun"
    return _coordinate(phrases, tokens)


def _bracketed(tokens: Sequence[Token]) -> set[int]:
    """The words of asides in brackets that have no verb. They belong to no clause."""
    inside: set[int] = set()
    opened = None
    for index, token in enumerate(tokens):
        if token.word.text in ("(", "["):
            opened = index
        elif token.analysis.pos == "VERB":
            opened = None
        elif token.word.text in (")", "]") and opened is not None:
            inside.update(range(opened, index + 1))
            opened = None
    return inside
