"""Whether a verb is negative. Its sounds are searched, so that this also holds for verbs that no word list has."""

import re
from functools import lru_cache

from srl_neural.malayalam.analysis import Analysis
from srl_neural.malayalam.sounds import to_sounds

# What can follow a finite verb: a vowel, a quotative (എന്ന്, എങ്കിൽ), a particle (അല്ലോ, അത്രേ) or ആയിരുന്നു.
_FINITE = "(?=[അആഏഓ്ഉ]$|(?:[ആഏഓ]യ|അയഓ|ഉവ)?(?:$|എനന(?!ഉ[വപ])|എങക|എടആ|എടഈ|ആനന|അനന|അലല|അതര|ആയഇര))"
_STEM = "(?<=..)"  # a suffix needs a stem before it: കാത്ത, "that waited", has none
_NEGATIVE = re.compile(
    "|".join(
        (
            f"ഇലല{_FINITE}",  # വന്നില്ല; not ഇല്ലാതാക്കി, "destroyed"
            f"(?:^|{_STEM})അരഉത{_FINITE}",  # വരരുത്
            # വന്നതല്ല. അല്ലേ and അല്ലോ only ask for assent, and മാത്രമല്ല is "not only".
            f"(?:^|{_STEM})(?<!മആതരഅമ)അലല(?![ഏഓ]){_FINITE}",
            f"{_STEM}ആ(?:തത|(?<!പപആ)(?<!^ആരആ)ഞഞ)(?=അ$|അത|അവ|അപപ|അയആള|ഒരഉ|ആല|ഇടട(?:്|[ഉആ][^ണ]|ആണ))",  # വരാത്ത, വരാഞ്ഞാൽ
            f"{_STEM}ആത(?=എ$|[എഏ]യ[ആഉ]|ഏ$|ഇരഇകക|ഇരഉനന)",  # വരാതെ, വരാതിരുന്നു
            f"(?:^വഅയയ|^പഓര(?=[അആ]$)|(?<=[ഉക])കഊട(?=[അആ]$|ആയഎനന)){_FINITE}",  # വയ്യ, പോരാ, വന്നുകൂടാ
            f"(?:ഏ|{_STEM}അ)ണട(?=ആ$|ആ?യ?എനന|ആയഇരഉനന|അലലഓ|ഏ$)",  # വേണ്ടെന്ന്, വരണ്ടാ
        )
    )
)
_NEED = re.compile(f"(?:ഏ|{_STEM}അ)ണടഅ$")


@lru_cache(maxsize=100_000)
def _negations(spelling: str) -> tuple[int, bool]:
    sounds = to_sounds(spelling)
    return len(_NEGATIVE.findall(sounds)), bool(_NEED.search(sounds))


def is_negative(spelling: str, following: Analysis | None) -> bool:
    """Whether a normalised verb or copula denies. Two negations cancel: വരാതിരുന്നില്ല, "did not fail to come"."""
    count, need = _negations(spelling)
    # വരേണ്ട is "need not come", but before a noun it is "who must come".
    attributive = following is not None and following.pos in ("NOUN", "PRON", "NUM", "ADJ", "DET")
    return (count + (need and not attributive)) % 2 == 1
