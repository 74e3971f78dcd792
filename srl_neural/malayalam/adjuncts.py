"""The role that a word's own form suggests, whatever its verb. The CRF learns how far to trust each suggestion."""

from srl_neural.malayalam.analysis import Analysis

ADJUNCT_ROLES = ("Time", "Direction", "Source", "Topic", "Cause", "Purpose", "Content", "Manner", "Degree", "Attribute")
_POSTPOSITIONS = {
    word: role
    for role, words in {
        "Time": "ശേഷം മുമ്പ് മുൻപ് മുമ്പേ മുന്നേ മുതൽ വരെ തൊട്ട് തുടർന്ന് പിന്നാലെ ഇടെ അകം തോറും",
        "Location": "ചുറ്റും മേൽ മീതെ മുകളിൽ താഴെ കീഴിൽ അടിയിൽ മുന്നിൽ മുമ്പിൽ മുമ്പാകെ പിന്നിൽ ഇടയിൽ ഉള്ളിൽ അകത്ത് "
        "പുറത്ത് അടുത്ത് അരികിൽ സമീപം നടുവിൽ അപ്പുറം പിറകെ പിറകിൽ പുറകിൽ ഉടനീളം വച്ച് വെച്ച്",
        "Direction": "നേരെ നേർക്ക് എതിരെ എതിരായി",
        "Source": "നിന്ന് നിന്നും",
        "Topic": "കുറിച്ച് പറ്റി സംബന്ധിച്ച്",
        "Cause": "മൂലം കാരണം ഫലമായി നിമിത്തം",
        "Manner": "പോലെ പ്രകാരം അനുസരിച്ച് വഴി മുഖേന ഇല്ലാതെ കൂടാതെ",
        "Participant": "കൂടെ ഒപ്പം ഒത്ത് തമ്മിൽ",
        "Instrument": "കൊണ്ട് ഉപയോഗിച്ച്",
        "Purpose": "വേണ്ടി",
    }.items()
    for word in words.split()
}
_CLASSES = {
    "time": "Time", "when": "Time", "where": "Location", "whither": "Direction", "how": "Manner", "why": "Cause",
    "how much": "Degree", "degree": "Degree",
}  # fmt: skip
_CASES = {"accusative": "Patient", "locative": "Location", "sociative": "Participant", "instrumental": "Cause"}
_CLAUSE_FORMS = {"temporal": "Time", "infinitive": "Purpose"}
_CLAUSE_CASES = _CASES | {"nominative": "Patient", "dative": "Purpose", "sociative": "Cause", "locative": "Cause"}


def _clause_role(verb: Analysis) -> str | None:
    """The role of a whole clause, by its verb's ending."""
    if verb.postposition == "കൊണ്ട്" or verb.form == "converb":
        return "Cause" if verb.form == "nominal" else "Manner"
    if verb.form == "nominal" and "adverbial" in verb.clitics and verb.case == "nominative":  # വന്നതായി
        return "Content"
    if verb.postposition:
        return _POSTPOSITIONS.get(verb.postposition)
    if verb.form == "finite":
        return "Content"
    return _CLAUSE_FORMS.get(verb.form or "") or _CLAUSE_CASES.get(verb.case or "")


def suggested_role(head: Analysis) -> str | None:
    """For the head of a phrase or the verb of a clause, with its postposition and clitics."""
    if head.clitics[-1:] in (("attributive",), ("adnominal",)):
        return None
    if "quotative" in head.clitics or head.pos == "AUX":
        return "Content"
    if head.pos == "VERB":
        return _clause_role(head)
    if head.postposition or head.root in _POSTPOSITIONS:
        return "Time" if "time" in head.classes else _POSTPOSITIONS.get(head.postposition or head.root)
    if named := head.classes.intersection(_CLASSES):
        return _CLASSES[min(named)]
    if "adverbial" in head.clitics:
        return "Purpose" if head.case == "dative" else "Attribute" if head.classes else "Manner"
    if head.root in ("രീതി", "വിധം", "തരം", "നില") and head.case == "locative":
        return "Manner"
    if head.pos in ("CCONJ", "DET"):
        return {"അതിനാൽ": "Cause", "അതുകൊണ്ട്": "Cause"}.get(head.root, "Degree" if head.pos == "DET" else None)
    return "Manner" if head.case == "sociative" and not head.animate else _CASES.get(head.case or "")
