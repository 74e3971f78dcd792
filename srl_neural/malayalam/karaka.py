"""The karaka rules: from a verb's class and the vibhakti of its nouns to their roles."""

from collections.abc import Sequence

from srl_neural.malayalam.analysis import Analysis
from srl_neural.malayalam.phrases import Phrase

ROLES = ("Agent", "Causer", "Experiencer", "Patient", "Instrument", "Beneficiary", "Participant", "Location")
SUBJECTS = ("Agent", "Causer", "Experiencer")

# Postpositions that stand for a case. The phrases of all others are left to the learned model.
_POSTPOSITIONS = {
    "കൊണ്ട്": "Instrument", "ഉപയോഗിച്ച്": "Instrument", "വേണ്ടി": "Beneficiary", "കൂടെ": "Participant",
    "ഒപ്പം": "Participant", "വച്ച്": "Location", "വെച്ച്": "Location",
}  # fmt: skip
_CASES = {"accusative": "Patient", "sociative": "Participant", "locative": "Location"}
_ANIMACY = ("human", "group", "animal")


def transitive(verb: Analysis) -> bool:
    """Whether the verb needs an object. Most verbs that the lexicon lacks do."""
    return "intransitive" not in verb.classes


def subject_role(verb: Analysis) -> str:
    if verb.passive:
        return "Patient"
    if "causative" in verb.classes:
        return "Causer"
    return "Experiencer" if verb.classes & {"emotion", "thinking"} else "Agent"


def _by_case(verb: Analysis, noun: Analysis, felt: bool) -> str | None:
    """The role of a noun that has a case ending or a postposition."""
    if "time" in noun.classes or ("adverbial" in noun.clitics and noun.case != "dative"):
        return None
    if noun.postposition:
        role = _POSTPOSITIONS.get(noun.postposition)
        made_to_act = role == "Instrument" and noun.case == "accusative" and "causative" in verb.classes
        return "Agent" if made_to_act else role
    if noun.case == "dative":
        return "Experiencer" if felt else "Beneficiary"
    if noun.case == "instrumental":
        return "Agent" if verb.passive else "Instrument"
    if noun.case == "sociative" and "feeling" in noun.classes:  # സന്തോഷത്തോടെ is "gladly"
        return None
    return _CASES.get(noun.case or "")


def _likeliest_agent(nominatives: Sequence[Phrase]) -> Phrase:
    """The human one, else the first."""
    surest_first = sorted(nominatives, key=lambda phrase: "guessed" in phrase.head.classes)
    return next((p for name in _ANIMACY for p in surest_first if name in p.head.classes), nominatives[0])


def assign_roles(verb: Analysis, phrases: Sequence[Phrase], *, has_object: bool = False) -> dict[Phrase, str]:
    """The roles of the phrases of one clause. `has_object` says that a quotation or the like fills the object."""
    nominatives = [phrase for phrase in phrases if phrase.nominative]
    felt = bool(verb.classes & {"emotion", "knowing", "feeling", "receiving", "existential"}) or (
        not transitive(verb) and any("feeling" in phrase.head.classes for phrase in nominatives)
    )
    roles = {p: role for p in phrases if p.kind == "noun" and (role := _by_case(verb, p.head, felt))}
    if not nominatives:
        return roles
    accusative = next((phrase for phrase, role in roles.items() if role == "Patient"), None)
    subject = _likeliest_agent(nominatives)
    had = "Experiencer" in roles.values() and ("existential" in verb.classes or not subject.head.animate)
    if verb.passive or "receiving" in verb.classes or had:
        roles[subject if verb.passive else nominatives[-1]] = "Patient"
    elif len(nominatives) > 1 and verb.classes & {"transitive", "intransitive"} == {"intransitive"}:
        # There is no object to find, unless a place or a thing is right before the verb: മരം കയറി.
        roles[subject if subject.head.animate else nominatives[-1]] = subject_role(verb)
        if (
            subject.head.animate
            and subject is not nominatives[-1]
            and nominatives[-1].head.classes & {"thing", "place"}
        ):
            roles[nominatives[-1]] = "Patient"
    elif len(nominatives) > 1:
        roles[subject] = subject_role(verb)
        if accusative is None or "causative" in verb.classes:
            roles[next(phrase for phrase in reversed(nominatives) if phrase is not subject)] = "Patient"
    elif verb.mood == "imperative" and "transitive" in verb.classes and not subject.head.animate:
        roles[subject] = "Patient"
    elif (
        subject.head.animate
        or not transitive(verb)
        or ("saying" in verb.classes and not subject.head.classes)
        or accusative
        or has_object
    ):
        roles[subject] = subject_role(verb)
    else:
        roles[subject] = "Patient"
    if accusative and "causative" in verb.classes and any(roles.get(phrase) == "Patient" for phrase in nominatives):
        roles[accusative] = "Experiencer"  # the child in "she fed the child rice"
    return roles
