"""Whether a corpus is Vietnamese, which decides if our parser, clusters and spelling rules may touch it."""

import re
from collections.abc import Sequence

from srl_neural.core.normalise import bare_letters, normalise
from srl_neural.core.sentence import Sentence

_LETTERS = re.compile(r"[^\W\d_]+")
# Onset, vowels and coda, without accents, since people also type without them.
_SYLLABLE = re.compile(r"(?:ngh?|[cgknpt]h|tr|gi|qu|[bcdghklmnprstvx])?[aeiouy]{1,3}(?:ch|n[gh]|[cmnpt])?")
_OWN_LETTER = re.compile("[ăđơư\u1ea0-\u1ef9]")  # few other languages have these
_SAMPLE = 1000  # sentences


def detect_language(sentences: Sequence[Sentence]) -> str:
    """The code "vi", or "und" for any other language."""
    sample = sentences[:: len(sentences) // _SAMPLE + 1]
    words = [word for s in sample for token in s.text.split() for word in _LETTERS.findall(normalise(token))]
    syllables = sum(bool(_SYLLABLE.fullmatch(bare_letters(word))) for word in words)
    # Under half of English words are such a syllable. With its own letters, Vietnamese may hold many foreign words.
    accented = sum(bool(_OWN_LETTER.search(word)) for word in words) >= 0.1 * len(words)
    return "vi" if syllables >= (0.5 if accented else 0.8) * len(words) else "und"
