"""One label scheme for both releases of the VietTreebank: the 2023 labels map to those of 2009.

So do the tags of UD Vietnamese since 2.11, which respell the 2023 ones, and those of VnCoreNLP.
"""

from functools import lru_cache
from typing import NamedTuple

PUNCT = "PUNCT"
WORD_TAGS = ("A", "C", "E", "I", "L", "M", "N", "Nc", "Np", "Nu", "Ny", "P", PUNCT, "R", "T", "V", "X")
PHRASE_TYPES = frozenset({
    "S", "SQ", "SBAR", "NP", "VP", "AP", "PP", "RP", "QP", "XP", "TP", "IP", "MDP", "UCP", "PRN", "CONJP", "FRAG",
    "WHNP", "WHAP", "WHRP", "WHPP", "WHVP", "WHXP",
})  # fmt: skip

_CATEGORIES = {
    "NNP": "Np", "NNPy": "Np", "NC": "Nc", "NU": "Nu", "NUX": "Nu", "Nb": "N", "Nby": "Ny", "Y": "Ny",
    "NUM": "M", "NUMX": "M", "DET": "L", "ADV": "R", "PRE": "E", "Eb": "E", "ADJ": "A", "Ab": "A",
    "PRO": "P", "Pb": "P", "SC": "C", "CC": "C", "Cb": "C", "PRT": "T", "Vb": "V", "Vy": "V",
    "SYM": "X", "FW": "X", "Z": "X", "LBKT": PUNCT, "RBKT": PUNCT, "CH": PUNCT,
    "Adj": "A", "Adv": "R", "Pre": "E", "Pro": "P", "Num": "M", "Numx": "M", "Det": "L", "Prt": "T", "Nux": "Nu",
    "AUX": "V", "Aux": "V", "ADJb": "A", "Adjb": "A", "ID": "X", "Cc": "C", "Ni": "Ny", "Mb": "M", "Xy": "X",
    "VRD": "VP", "VCD": "VP", "VCP": "VP", "WHADVP": "WHRP", "WHADJP": "WHAP", "S1": "S", "S2": "S", "S3": "S",
}  # fmt: skip
_NOT_FUNCTIONS = ("H", "PN")


class Label(NamedTuple):
    category: str  # phrase type or part of speech
    function: str  # the first function tag, or ""
    head: bool


@lru_cache(maxsize=4096)
def parse_label(label: str) -> Label:
    """Split a label of either scheme, such as `NP-SUB-1` or `V:cop-H`, into its parts in the 2009 scheme."""
    if not label[:1].isalpha():  # the 2009 release tags a punctuation mark with the mark itself
        return Label(PUNCT, "", False)
    first, *tags = label.split("-")
    first = first.partition(":")[0]
    category = _CATEGORIES.get(first, first)
    function = next((tag for tag in tags if tag not in _NOT_FUNCTIONS and not tag.isdigit()), "")
    if function == "DTV":
        function = "IOB"
    elif function == "COM" and category == "NP":
        function = "DOB"
    return Label(category, function, "H" in tags)
