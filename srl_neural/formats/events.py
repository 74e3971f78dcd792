"""Events: each frame as one flat row of who did what, to whom, when, where, why and how."""

from collections.abc import Iterator, Sequence
from typing import Any

from srl_neural.core.roles import standard_role
from srl_neural.core.sentence import Argument, Frame, Sentence
from srl_neural.syntax import auxiliaries

Event = dict[str, Any]

COLUMNS: dict[str, type] = {
    "row": int, "sentence": str, "predicate": str, "start": int, "end": int,
    "who": str, "what": str, "whom": str, "when": str, "where": str, "why": str, "how": str,
    "negated": bool, "passive": bool, "modality": str, "aspect": str, "other": str, "score": float,
}  # fmt: skip
_EMPTY: Event = {name: kind() if kind in (str, bool) else None for name, kind in COLUMNS.items()}

_ROLES = {
    "who": ("Arg0", "Agent", "Causer", "Experiencer"),
    "what": ("Arg1", "Patient", "Theme", "Content", "Topic"),
    "whom": ("Arg2", "Beneficiary", "Recipient", "Participant"),
    "when": ("ArgM-TMP", "Time"),
    "where": ("ArgM-LOC", "ArgM-DIR", "Location", "Source", "Direction"),
    "why": ("ArgM-CAU", "ArgM-PRP", "ArgM-PNC", "Cause", "Purpose"),
    "how": ("ArgM-MNR", "Manner", "Instrument"),
    "modality": ("ArgM-MOD",),
}
_COLUMN_OF = {role: column for column, roles in _ROLES.items() for role in roles}
_COLUMN_OF |= {f"C-{role}": column for role, column in _COLUMN_OF.items()}  # a later piece of the same argument


def _column(argument: Argument, passive: bool) -> str:
    role, text = argument.role, argument.text
    if role == "ArgM-TMP" and auxiliaries.is_aspect(text):
        return "aspect"
    if role == "ArgM-NEG" and " " in text and auxiliaries.is_aspect(text):  # `chưa từng`, `không còn`
        return "aspect"
    if role == "ArgM-MOD" and not auxiliaries.is_modal(text, passive):
        return "other"
    return _COLUMN_OF.get(role, "other")


def _event(sentence: Sentence, frame: Frame, row: int, min_score: float) -> Event:
    predicate = frame.predicate
    arguments = [a if (role := standard_role(a.role)) == a.role else a._replace(role=role) for a in frame.arguments]
    # These read the doubtful arguments too: to drop a `không` would turn the event into its opposite.
    unlabelled = auxiliaries.unlabelled_auxiliary(sentence, predicate, arguments)
    evidence = [*arguments, unlabelled] if unlabelled else arguments
    negated = frame.negated or auxiliaries.is_negated(sentence, predicate, evidence)
    passive = auxiliaries.is_passive(sentence, predicate, evidence)

    event = _EMPTY.copy()
    event["row"], event["sentence"], event["predicate"] = row, sentence.text, frame.root or predicate.text
    event["start"], event["end"] = sentence.offset + predicate.start, sentence.offset + predicate.end
    event["negated"], event["passive"] = negated, passive
    for argument, given in zip(arguments, frame.arguments, strict=True):
        if (score := argument.score) is not None:
            if score < min_score:
                continue
            if event["score"] is None or score < event["score"]:
                event["score"] = score
        column, text = _column(argument, passive), argument.root or argument.text
        if column == "other":
            text = f"{given.role}: {text}"
        event[column] = f"{event[column]}; {text}" if event[column] else text
    return event


def events(sentences: Sequence[Sentence], row: int, min_score: float = 0.0) -> Iterator[Event]:
    """The events of one document. If it has none, one row with its text and no predicate stands for it."""
    found = False
    for sentence in sentences:
        for frame in sentence.frames:
            found = True
            yield _event(sentence, frame, row, min_score)
    if not found:
        yield _EMPTY | {"row": row, "sentence": " ".join(sentence.text for sentence in sentences)}
