"""Words as strings of sounds, in which adding a suffix is plain concatenation.

The script hides vowels inside syllables, so that മരം + ഉം is not a string operation. Here each consonant letter
stands for the bare consonant, each vowel has its full letter, and a final ് is the half vowel that it is spoken as.
"""

import re

HALF_U = "്"
VOWELS = "അആഇഈഉഊഋഎഏഐഒഓഔ"
SIGNS = "ാിീുൂൃെേൈൊോൗ"
_CHILLUS, _CHILLU_SOUNDS = "ൺൻർൽൾൿം", "ണനരലളകമ"
_INHERENT_A = re.compile(f"(?<=[ക-ഹ])(?![{SIGNS}്])")
_TO_SOUNDS = str.maketrans(SIGNS + _CHILLUS, VOWELS[1:] + _CHILLU_SOUNDS, HALF_U)
_SYLLABLE = re.compile(f"[ക-ഹ][{VOWELS}{HALF_U}]?|.", re.DOTALL)
_TO_SIGN = dict(zip(VOWELS + HALF_U, ["", *SIGNS, HALF_U], strict=True)) | {"": HALF_U}
_SPELLINGS = {chr(c) + vowel: chr(c) + sign for c in range(ord("ക"), ord("ഹ") + 1) for vowel, sign in _TO_SIGN.items()}
_CHILLU_PLACE = re.compile(
    "ര്(?=[ക-മര-ഹ])|ള്(?=[ക-ലവ-ഹ])|ല്(?=[ക-മശ-ഹ])|ന്(?=[ക-ഢപ-ഭശ-ഹ])|ണ്(?=[ക-ഝപ-ഭശ-ഹ])|മ്(?=[ക-ധബഭവ-ഹ])|(?<=^സ)മ്(?=[യര])"
)
_TO_CHILLU = dict(zip(_CHILLU_SOUNDS, _CHILLUS, strict=True))


def to_sounds(word: str) -> str:
    """The sounds of a normalised word or suffix."""
    sounds = _INHERENT_A.sub("അ", word).translate(_TO_SOUNDS)
    # Spellings that differ only on paper: -ിയ്ക്കുക for -ിക്കുക, ഉളള for ഉള്ള, and an ഉം that was not made a sign.
    sounds = sounds.replace("ഇയകക", "ഇകക").replace("ഉളഅള", "ഉളള").replace("അഉ", "ഉ")
    return sounds + HALF_U if word.endswith(HALF_U) else sounds


def to_letters(sounds: str) -> str:
    """The usual spelling of a string of sounds."""
    syllables = _SYLLABLE.findall(sounds)
    word = "".join(map(_SPELLINGS.get, syllables, syllables))
    word = _CHILLU_PLACE.sub(lambda match: _TO_CHILLU[match[0][0]], word)
    return word[:-2] + _TO_CHILLU[sounds[-1]] if sounds[-1:] in _TO_CHILLU else word
