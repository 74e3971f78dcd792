"""The feature sets Φ0 to Φ16 of Pham et al. 2015, as `phi0` to `phi16`."""

_BASIC = frozenset({"predicate", "phrase_type", "path", "position", "voice", "head_word", "subcategorisation"})
_PHI4 = _BASIC | {"function_tag", "distance"}
_PHI8 = _PHI4 - {"predicate"} | {"predicate_cluster"}

FEATURE_SETS = {
    "phi0": _BASIC,
    "phi1": _BASIC | {"function_tag"},
    "phi2": _BASIC | {"predicate_type"},
    "phi3": _BASIC | {"distance"},
    "phi4": _PHI4,
    "phi5": _PHI8,
    "phi6": _PHI4 - {"head_word"} | {"head_cluster"},
    "phi7": _PHI4 - {"path"} | {"partial_path"},
    "phi8": _PHI8,
    "phi9": _PHI8 - {"function_tag"},
    "phi10": _PHI8 - {"predicate_cluster"},
    "phi11": _PHI8 - {"head_word"},
    "phi12": _PHI8 - {"path"},
    "phi13": _PHI8 - {"position"},
    "phi14": _PHI8 - {"voice"},
    "phi15": _PHI8 - {"subcategorisation"},
    "phi16": _PHI8 - {"predicate_cluster", "subcategorisation"},
}
