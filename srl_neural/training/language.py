"""Whether a corpus is Vietnamese, which decides if our parser, clusters and spelling rules may touch it."""

import re
from collections.abc import Sequence

from srl_neural.core.normalise import bare_letters, normalise
from srl_neural.core.sentence import Sentence

_LETTERS = re.compile(r"[^\W\d_]+")
# Onset, vowels and coda, without accents, since people also type without them.
_SYLLABLE = re.compile(r"(?:ngh?|[cgknpt]h|tr|gi|qu|[bcdghklmnprstvx])?[aeiouy]{1,3}(?:ch|n[gh]|[cmnpt])?")
_LEAST_SHARE = 0.7  # of words that are such a syllable: nearly all in Vietnamese, under half in English
_SAMPLE = 1000  # sentences


def detect_language(sentences: Sequence[Sentence]) -> str:
    """The code "vi", or "und" for any other language."""
    sample = sentences[:: len(sentences) // _SAMPLE + 1]
    words = [word for s in sample for token in s.text.split() for word in _LETTERS.findall(normalise(token))]
    syllables = sum(bool(_SYLLABLE.fullmatch(bare_letters(word))) for word in words)
    return "vi" if syllables >= _LEAST_SHARE * len(words) else "und"
