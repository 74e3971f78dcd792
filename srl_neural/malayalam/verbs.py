"""A verb into its root, form, tense, aspect and mood, with whatever is joined before it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from srl_neural.malayalam.analysis import KNOWN, LIKELY, MARKED, REMOTE, Analysis, Case, Reading
from srl_neural.malayalam.lexicon import DATA, Lexicon, read_table
from srl_neural.malayalam.sandhi import Suffixes, before_word
from srl_neural.malayalam.sounds import VOWELS, to_letters, to_sounds

Read = Callable[[str], Reading]


class _Ending(NamedTuple):
    stem: str  # the kind of stem that takes it
    form: str
    tense: str | None
    aspect: str | None
    mood: str | None
    sure: bool
    case: Case | None = None


# A participle with one of these is a verbal noun: വന്നത്, വന്നതിനാൽ.
_NOMINAL: dict[str, Case] = {
    "ത്": "nominative", "തു": "nominative", "തിനെ": "accusative", "തോടെ": "sociative", "തിന്": "dative", "തിനു": "dative",
    "തിനാൽ": "instrumental", "തിന്റെ": "genitive", "തിൽ": "locative", "തിലൂടെ": "locative",
}  # fmt: skip


def _endings() -> Iterator[tuple[str, _Ending]]:
    for stem, written, form, tense, aspect, mood, sure in read_table(DATA / "endings.tsv"):
        ending = _Ending(stem, form, tense or None, aspect or None, mood or None, bool(sure))
        variants = [(to_sounds(written), ending)]
        if form == "participle":
            variants += [
                (to_sounds(written + suffix), ending._replace(form="nominal", case=case))
                for suffix, case in _NOMINAL.items()
            ]
        yield from variants
        if stem == "past":
            for sounds, variant in variants:
                if sounds != "്":  # ഓടി is both the finite verb and the converb
                    yield "ഇ" if sounds == "ഉ" else "ഇയ" + sounds, variant._replace(stem="past-i")


_ENDINGS = Suffixes(_endings())
_PRODUCTIVE = {"present": "ഇകക", "past": "ഇചച", "past-i": "ആകക"}  # the shapes that new verbs take
_INTRANSITIVE = ("ആക", "ആവ", "ആയഇരഇകക", "ആയഇര", "പഎട")  # stems made with "become", "be" and "undergo"
_CITATION = to_sounds("ുക")
_CAUSATIVE = frozenset({"causative", "transitive"})
_ASPECTS = {"ഇരിക്കുക": "perfect", "കൊള്ളുക": "progressive", "കഴിയുക": "perfect"}
# These make a verb of any noun (ശക്തമാക്കുക, "strengthen"), which is then no argument.
_VERBALISERS = frozenset({"ആകുക", "ആവുക", "ആക്കുക", "പെടുക", "പെടുത്തുക"})


def _inflect(verb: Analysis, ending: _Ending) -> Analysis:
    _, form, tense, aspect, mood, _, case = ending
    return Analysis(
        verb.root, "VERB", verb.classes, case, None, None, None, form, tense, verb.aspect or aspect, mood, verb.passive
    )


def _unlisted(stem: str, classes: frozenset[str] = frozenset()) -> Analysis:
    if not classes and stem.endswith(_INTRANSITIVE):
        classes = frozenset({"intransitive"})
    return Analysis(to_letters(stem + _CITATION), "VERB", classes)


def _joined(read: Read, head: str, host: str, stem: str, verb: Analysis, ending: _Ending) -> Reading | None:
    """The reading of `host` with a listed verb joined on: a passive, a serial verb, or a noun and its verb."""
    if verb.root == "പെടുക" and host.endswith("അ"):
        active = read(host[:-1] + _CITATION)
        if active.analysis.pos == "VERB" and active.support >= LIKELY:
            return active._replace(analysis=_inflect(active.analysis._replace(passive=True), ending))
    reading = read(host)
    support, main = reading[:2]
    if (
        host.endswith("ആയഇ") and "auxiliary" in verb.classes and (main.pos != "VERB" or support < KNOWN)
    ):  # ആയി is itself a converb
        return Reading(LIKELY + 0.3, _inflect(_unlisted(host[:-2] + "ക", frozenset({"intransitive"})), ending))
    if main.pos == "VERB":
        if main.form not in ("converb", "infinitive") and (main.form, main.tense) != ("finite", "past"):
            return None
        if verb.classes & {"auxiliary", "modal"}:
            main = main._replace(aspect=main.aspect or _ASPECTS.get(verb.root))
            return reading._replace(support=support + 0.05, analysis=_inflect(main, ending))
        return Reading(
            min(support, LIKELY + 0.25), _inflect(verb._replace(root=to_letters(head + to_sounds(verb.root))), ending)
        )
    falls_within = main.case == "locative" and verb.root.startswith("പെടു")  # ജില്ലയിൽപ്പെടുന്നു
    if main.pos in ("NOUN", "PRON") and (verb.root not in _VERBALISERS or falls_within):
        marked = (
            support >= MARKED
            and (len(stem) > 3 or falls_within)
            and (main.case != "nominative" or main.number == "plural")
        )
        # Nouns in -ം, and whatever comes before ഉണ്ടാകുക or ഉണ്ടാക്കുക, need no list.
        evident = len(host) > 4 and ((host.endswith("അമ") and len(stem) > 4) or verb.root.startswith("ഉണ്ടാ"))
        if (support >= LIKELY and len(host) + len(stem) > 6) or marked or evident:
            # A glide or a doubled consonant goes with the verb.
            cut = min(len(head), len(host))
            return Reading(LIKELY + (0.2 if support >= LIKELY else -0.2), _inflect(verb, ending), main, cut, host)
    if main.pos in ("ADV", "ADP") and len(stem) > 3:
        return Reading(LIKELY, _inflect(verb, ending))
    return None


def _compounds(read: Read, base: str, head: str, verb: Analysis, ending: _Ending) -> Iterator[Reading]:
    stem = base[len(head) :]
    for host in before_word(head, stem):
        if len(host) > 2 and (reading := _joined(read, head, host, stem, verb, ending)):
            yield reading
    if verb.root in _VERBALISERS or len(stem) > 4:
        whole = verb._replace(
            root=to_letters(head + to_sounds(verb.root)), classes=verb.classes - {"auxiliary", "modal"}
        )
        plain = ending.sure or len(stem) > 5 or verb.root in ("ആക്കുക", "പെടുക") or stem in ("ആക", "ആവ")
        yield Reading(MARKED + 0.6 if plain else REMOTE + 0.1, _inflect(whole, ending))


def _guess(lexicon: Lexicon, base: str, ending: _Ending) -> Reading | None:
    """The reading of a verb whose stem is not listed."""
    if len(base) < 3 or base[-1] in VOWELS:
        return None
    if len(base) > 4 and base.endswith(_PRODUCTIVE[ending.stem]) and ending.stem != "past-i":
        inner = base[:-3]
        derived = any(not head for head, _ in lexicon.stems["present"].split(inner))
        causative = derived or inner.endswith("പപ")
        # കുട്ടിക്കും and വരയ്ക്കും differ only in their roots.
        support = LIKELY if ending.sure or ending.stem == "past" or ending.mood != "indicative" else MARKED - 0.1
        verb = _unlisted(inner + _PRODUCTIVE["present"], _CAUSATIVE if causative else frozenset())
        return Reading(support, _inflect(verb, ending))
    if ending.sure:
        return Reading(MARKED + 0.5, _inflect(_unlisted(base), ending))
    if ending.form == "nominal" or (ending.form == "base" and len(base) > 3):
        return Reading(
            MARKED + 0.1 if base[-1] == base[-2] or ending.stem != "past" else REMOTE, _inflect(_unlisted(base), ending)
        )
    return Reading(REMOTE, _inflect(_unlisted(base), ending)) if ending.form == "finite" else None


def read_verb(lexicon: Lexicon, read: Read, sounds: str) -> Reading | None:
    """The best reading of a word as a verb, if it has a verb's ending. `read` analyses its earlier members."""
    best: Reading | None = None
    for base, ending in _ENDINGS.split(sounds):
        options: list[Reading] = []
        for head, verb in lexicon.stems[ending.stem].split(base):
            if not head:
                return Reading(KNOWN, _inflect(verb, ending))
            if len(head) > 1:
                options += _compounds(read, base, head, verb, ending)
        for option in (*options, _guess(lexicon, base, ending)):
            if option is not None and (best is None or option.support > best.support):
                best = option
    return best
