"""One spelling for each Malayalam word, with the way back to the user's characters."""

import re
import unicodedata

_CHILLUS = {"ണ": "ൺ", "ന": "ൻ", "ര": "ർ", "റ": "ർ", "ല": "ൽ", "ള": "ൾ", "ക": "ൿ"}
INVISIBLE = "\u200b\u200c\u200d\u2060\ufeff\u00ad"
# Vowels typed in two parts, and the variants of a sign.
_VOWELS = {
    "\u0d46\u0d3e": "ൊ", "\u0d47\u0d3e": "ോ", "\u0d46\u0d57": "ൗ", "\u0d4c": "ൗ", "\u0d46\u0d46": "ൈ",
    "ഇൗ": "ഈ", "ഉൗ": "ഊ", "ഒാ": "ഓ", "ഒൗ": "ഔ", "എെ": "ഐ", "ു്": "്", "ൎ": "ർ",
}  # fmt: skip
# The order matters: a chillu written with a joiner is taken before joiners are dropped, or അവൻ would become അവന്.
_VARIANT = re.compile(
    f"(?P<nta>(?:ൻ്?|ന്\u200d്?)[{INVISIBLE}]*റ)"
    f"|(?P<chillu>[{''.join(_CHILLUS)}])്\u200d"
    f"|(?P<vowel>{'|'.join(_VOWELS)})"
    f"|[{INVISIBLE}]"
)


_PASSES = 2  # dropping a joiner can bring the two parts of a vowel together


def _replacement(match: re.Match[str]) -> str:
    if match["nta"]:
        return "ന്റ"
    return _CHILLUS[match["chillu"]] if match["chillu"] else _VOWELS.get(match[0], "")


def normalise(word: str) -> str:
    """The word with atomic chillus, one ന്റ, one ൗ, composed vowel signs, ് for ു്, and no joiners."""
    for _ in range(_PASSES):
        word, changes = _VARIANT.subn(_replacement, word)
        if not changes:
            break
    return word


def normalise_with_offsets(text: str) -> tuple[str, list[int]]:
    """`normalise(text)`, and for each of its characters and its end, the offset in `text` where that starts."""
    offsets = list(range(len(text) + 1))
    for _ in range(_PASSES):
        kept, done = [], 0
        for match in _VARIANT.finditer(text):
            kept += offsets[done : match.start()] + [offsets[match.start()]] * len(_replacement(match))
            done = match.end()
        text, offsets = _VARIANT.sub(_replacement, text), kept + offsets[done:]
    return text, offsets


def any_spelling(word: str) -> str:
    """A regular expression for a normalised word, however its chillus and its last joiner are typed."""
    for consonant, chillu in _CHILLUS.items():
        if consonant != "റ":
            word = word.replace(chillu, f"(?:{chillu}|{consonant}്\u200d)")
    return word + "\u200c?"


def has_letters(word: str) -> bool:
    return any(unicodedata.category(character)[0] == "L" for character in word)
