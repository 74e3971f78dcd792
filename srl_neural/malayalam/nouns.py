"""A noun into its root, number and vibhakti (case), by suffix rules."""

from collections.abc import Iterator

from srl_neural.malayalam.analysis import BARE, KNOWN, LIKELY, MARKED, Analysis, Case, Reading
from srl_neural.malayalam.lexicon import Lexicon
from srl_neural.malayalam.sandhi import Suffixes, before_vowel
from srl_neural.malayalam.sounds import HALF_U, VOWELS, to_letters, to_sounds

_ENDINGS: dict[Case, str] = {
    "accusative": "െ ിനെ",
    "sociative": "ോട് ോടു ിനോട് ിനോടു ോടെ ിനോടെ",
    "dative": "ിന് ിനു ക്ക് ക്കു യ്ക്ക് യ്ക്കു ന് നു",
    "instrumental": "ാൽ ിനാൽ",
    "genitive": "ുടെ ിന്റെ ന്റെ",
    "locative": "ിൽ ില് ിലെ ിലേക്ക് ിലേക്കു ിലേയ്ക്ക് ിലേയ്ക്കു ിലേയ്ക് േക്ക് േക്കു േയ്ക്ക് ിലോട്ട് ിലൂടെ ൂടെ ിങ്കൽ",
}
_CASES = Suffixes((to_sounds(e), (case, to_sounds(e))) for case, endings in _ENDINGS.items() for e in endings.split())
# The ending of a plural, that of its singular, and whether only humans take it.
_PLURALS = Suffixes(
    (to_sounds(plural), (to_sounds(singular), human))
    for plural, singular, human in (
        ("ങ്ങൾ", "ം", False), ("ുകൾ", "്", False), ("കൾ", "", False), ("ാക്കൾ", "ാവ്", True), ("ക്കൾ", "", False),
        ("ാക്കന്മാർ", "ാവ്", True), ("മാർ", "", True), ("കാർ", "കാരൻ", True), ("അർ", "അൻ", True),
    )
)  # fmt: skip
_OBLIQUE_M, _OBLIQUE_T, _OBLIQUE_R, _IN, _MASCULINE = "തത", "ടട", "ററ", to_sounds("ിലെ"), to_sounds("അൻ")
_LOAN_ENDINGS = tuple(map(to_sounds, ("ഷൻ", "ിയൻ", "ത്യൻ", "ഷ്യൻ", "റർ", "ടർ", "ബർ", "വർ", "പർ", "ചർ")))  # സ്റ്റേഷൻ, മീറ്റർ
_HUMAN = frozenset({"human"})
_LONGEST_NAME = 6  # sounds
_SHORTEST_MEMBER = 5  # sounds; a shorter noun ends other words by chance


def _root(lexicon: Lexicon, sounds: str) -> tuple[float, Analysis]:
    """A singular noun as the lexicon has it, as a compound, or as its shape suggests."""
    known = lexicon.nouns.get(sounds)
    if known is not None and known.classes:
        return KNOWN, known
    support, root = (KNOWN, known.root) if known else (BARE, to_letters(sounds))
    for head, member in lexicon.last_members.split(sounds):
        if len(head) > 2 and len(sounds) - len(head) >= _SHORTEST_MEMBER:
            return max(support, LIKELY), Analysis(root, "NOUN", member.classes)
    if sounds.endswith(_MASCULINE) and not sounds.endswith(_LOAN_ENDINGS):
        return support, Analysis(root, "NOUN", _HUMAN | {"guessed"}, gender="masculine")
    return support, Analysis(root, "NOUN")


def _number(lexicon: Lexicon, sounds: str) -> tuple[float, Analysis]:
    best = _root(lexicon, sounds)
    if best[0] == KNOWN and best[1].classes:
        return best
    for stem, (ending, human) in _PLURALS.split(sounds):
        if len(stem) < 2:
            continue
        for singular in [stem + ending, stem] if ending == HALF_U else [stem + ending]:
            support, noun = _root(lexicon, singular)
            if ending == _MASCULINE and support < KNOWN and sounds.endswith(_LOAN_ENDINGS) and stem[-2:] != "അവ":
                continue
            if max(support, MARKED) > best[0] or (support == best[0] == KNOWN and best[1].number is None):
                classes = (noun.classes | _HUMAN) - {"guessed"} if human else noun.classes
                best = max(support, MARKED), noun._replace(number="plural", classes=classes, gender=None)
    return best


def _unsuffixed(stem: str, ending: str) -> list[str]:
    """The nominatives that have `stem` before a case ending, the likeliest first."""
    if ending[0] == "ന":  # രാമൻ, രാമന്, രാമന്റെ
        return [stem + "ന"] if stem[-1] in "അആഈഊഏഓ" else [stem] if stem[-1] == "ഉ" and ending[1] == "റ" else []
    if ending[0] not in VOWELS:
        return [stem] if stem[-1] in "അഇഈഏഐരളല" else []
    if stem[-1] in VOWELS:
        return []
    if stem.endswith(_OBLIQUE_M) and stem[-3:-2] in ("അ", "ആ"):  # മരം, മരത്തിൽ
        return [stem[:-2] + "മ", stem + HALF_U]
    if stem.endswith((_OBLIQUE_T, _OBLIQUE_R)):  # വീട്, വീട്ടിൽ
        return [stem + HALF_U, stem[:-1] + HALF_U]
    options = before_vowel(stem)
    return options[::-1] if ending.startswith("ഇന") and stem[-1] in "മറ" else options


def _complete(noun: Analysis, case: Case) -> Analysis:
    if noun.pos == "PRON":
        return noun._replace(case=case)
    named = next((gender for gender in ("masculine", "feminine") if gender in noun.classes), noun.gender)
    gender = named or (None if "human" in noun.classes else "neuter")
    return Analysis(noun.root, noun.pos, noun.classes, case, noun.number or "singular", gender, 3)


def _inflected(lexicon: Lexicon, sounds: str) -> Iterator[tuple[float, Analysis, Case, str]]:
    for stem, (case, ending) in _CASES.split(sounds):
        if len(stem) > 1:
            for nominative in _unsuffixed(stem, ending):
                support, noun = _number(lexicon, nominative)
                if support >= LIKELY or not (ending.startswith("കക") and stem[-1] in "ഈഏഐ"):  # as many loans end
                    yield max(support, MARKED), noun, case, ending
    if sounds.endswith(("അതത്", "അതതഉ")):  # the old locative: മുറ്റത്ത്
        support, noun = _number(lexicon, sounds[:-3] + "മ")
        yield max(support, MARKED), noun, "locative", ""
    elif sounds.endswith(("ടട്", "ടടഉ")) and "place" in (noun := _root(lexicon, sounds[:-2] + HALF_U)[1]).classes:
        yield KNOWN, noun, "locative", ""
    elif sounds.endswith(("അള്", "അര്")):  # a chillu whose joiner was lost
        support, noun = _number(lexicon, sounds[:-1])
        yield support, noun, "nominative", ""
    elif sounds.endswith("ഉ") and sounds[:-1] + HALF_U in lexicon.nouns:
        yield KNOWN, lexicon.nouns[sounds[:-1] + HALF_U], "nominative", ""


def _is_stem(lexicon: Lexicon, sounds: str) -> bool:
    """Whether an unknown word can only begin a compound, as in കേരള സർക്കാർ. A short one may be a name."""
    if not sounds.endswith(("അ", "ആ")):
        return False
    return len(sounds) > _LONGEST_NAME or sounds + "മ" in lexicon.nouns or sounds.endswith(("ആ", "ഈയഅ", "യഅ"))


def read_noun(lexicon: Lexicon, sounds: str) -> Reading:
    """The best reading of a word as a noun. Every word has one."""
    support, noun = _number(lexicon, sounds)
    case: Case = "nominative"
    ending = ""
    if support < KNOWN:
        for option in _inflected(lexicon, sounds):
            if option[0] > support:
                support, noun, case, ending = option
    noun = _complete(noun, case)
    if ending == "എ" and sounds.endswith(("തതഎ", "ടടഎ")) and noun.classes & {"place", "time"}:  # നാട്ടെ, രാജ്യത്തെ
        noun, ending = noun._replace(case="locative"), _IN
    if ending == _IN:
        noun = noun.with_clitic("adnominal")
    elif support < LIKELY and case == "nominative" and _is_stem(lexicon, sounds):
        noun = noun._replace(classes=frozenset({"stem"}))
    return Reading(support, noun)
