"""Which phrases go with which verb. The verb ends its clause, so each starts with the phrases before it."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from srl_neural.malayalam.analysis import Analysis
from srl_neural.malayalam.karaka import SUBJECTS, assign_roles, subject_role, transitive
from srl_neural.malayalam.phrases import Phrase, chunk
from srl_neural.malayalam.tagger import Token

_REACH = 8  # clauses or phrases that a subject is looked for across


@dataclass(slots=True, eq=False)
class Clause:
    verb: Phrase
    phrases: list[Phrase]
    modified: Phrase | None = None  # the noun that a relative clause describes
    has_object: bool = False  # a quotation or a clause is its object
    roles: dict[Phrase, str] = field(default_factory=dict)

    @property
    def relative(self) -> bool:
        return self.verb.head.form == "participle" or "attributive" in self.verb.head.clitics

    @property
    def quoted(self) -> bool:
        head = self.verb.head
        return "quotative" in head.clitics or (head.form == "nominal" and "adverbial" in head.clitics)

    @property
    def subject(self) -> Phrase | None:
        wanted = ("Patient",) if self.verb.head.passive else SUBJECTS
        return next((phrase for phrase, role in self.roles.items() if role in wanted), None)

    def assign(self) -> None:
        self.roles = assign_roles(self.verb.head, self.phrases, has_object=self.has_object)


class Parse(NamedTuple):
    """All that the rules make of a sentence."""

    tokens: list[Token]
    phrases: list[Phrase]
    clauses: list[Clause]  # in the order of their verbs

    def clause_of(self, first: int, last: int) -> Clause | None:
        """The clause of the last verb that overlaps the words `first` to `last` (exclusive)."""
        index = bisect_left(self.clauses, last, key=lambda clause: clause.verb.first) - 1
        return self.clauses[index] if index >= 0 and self.clauses[index].verb.last > first else None


def _cleft_follows(phrases: Sequence[Phrase], index: int) -> bool:
    """Whether the copula at `index` only marks a focus: രാമനാണ് വന്നത്, "it is Raman who came"."""
    for phrase in phrases[index + 1 : index + 30]:
        if phrase.kind == "break":
            break
        if phrase.kind == "verb" and phrase.head.form == "nominal" and phrase.head.case == "nominative":
            return True
    return False


def _gather(phrases: Sequence[Phrase]) -> list[list[Clause]]:
    """Give each phrase to the next verb. Each list holds the clauses between two breaks."""
    runs: list[list[Clause]] = [[]]
    waiting: list[Phrase] = []
    has_object = False
    for index, phrase in enumerate(phrases):
        run, head = runs[-1], phrase.head
        if phrase.kind == "break":
            runs.append([])
            waiting, has_object = [], False
        elif phrase.kind == "verb":
            run.append(Clause(phrase, waiting, has_object=has_object))
            waiting, has_object = [], run[-1].quoted and not run[-1].relative
        else:
            if run and run[-1].verb.head.form == "participle" and run[-1].modified is None and phrase.kind == "noun":
                run[-1].modified = phrase
            if "quotative" in head.clitics:
                has_object = True
                if (
                    "copula" in head.clitics[: head.clitics.index("quotative")] or head.pos == "AUX"
                ):  # a quoted clause with no verb: only a speaker before it is ours
                    waiting = [p for p in waiting[-_REACH:-1] if p.head.animate]
                    continue
            elif "copula" in head.clitics and not _cleft_follows(phrases, index):
                if "feeling" in head.classes and any(p.head.case == "dative" for p in waiting):  # ഇഷ്ടമാണ്
                    run.append(
                        Clause(Phrase("verb", phrase.last - 1, phrase.last, head._replace(form="finite")), waiting)
                    )
                elif run and run[-1].verb.head.form == "nominal" and not waiting and phrase.head.animate:
                    run[-1].phrases.append(phrase)  # വന്നത് രാമനാണ്
                runs.append([])
                waiting = []
                continue
            waiting.append(phrase)
        last = index + 1 == len(phrases) or phrases[index + 1].kind == "break"
        if last and runs[-1] and runs[-1][-1].verb.head.form == "finite" and not runs[-1][-1].quoted:
            runs[-1][-1].phrases += waiting  # what follows the main verb has nowhere else to go
    return runs


def _doubtful_boundary(clause: Clause, tokens: Sequence[Token]) -> tuple[Phrase, int] | None:
    """The place where a compound is likelier two phrases, because the clause lacks a noun that its verb needs."""
    verb = clause.verb.head
    nominatives = [phrase for phrase in clause.phrases if phrase.nominative]
    if not any(phrase.head.animate for phrase in nominatives):
        for phrase in clause.phrases:
            if (
                phrase.boundaries
                and not phrase.nominative
                and "human" in tokens[phrase.boundaries[0] - 1].analysis.classes
            ):
                return phrase, phrase.boundaries[0]
    if len(nominatives) == 1 and nominatives[0].boundaries:
        filled = clause.has_object or any(
            p.head.case == "accusative" and not p.head.postposition for p in clause.phrases
        )
        if filled or "receiving" in verb.classes or not (transitive(verb) or "transitive" in verb.classes):
            return None
        phrase, boundary, likely = nominatives[0], nominatives[0].boundaries[-1], transitive(verb) and not verb.passive
    elif not nominatives and (compounds := [phrase for phrase in clause.phrases[:2] if phrase.boundaries]):
        phrase, boundary = compounds[0], compounds[0].boundaries[0]
        likely = boundary == phrase.last - 1 and (bool(phrase.head.classes) or phrase.head.case != "locative")
    else:
        return None
    left = tokens[boundary - 1].analysis
    # Other forms of the verb often go without a subject.
    main = verb.form in ("finite", "nominal", "temporal") and verb.mood in ("indicative", None)
    return (
        (phrase, boundary)
        if left.classes & {"human", "animal"} or (likely and main and "place" not in left.classes)
        else None
    )


def _split_compound(clause: Clause, tokens: Sequence[Token]) -> None:
    if found := _doubtful_boundary(clause, tokens):
        phrase, boundary = found
        head = phrase.head
        if tokens[boundary].analysis.root == head.root:  # it may have been taken for a surname
            head = head._replace(classes=tokens[boundary].analysis.classes)
        clause.phrases.insert(clause.phrases.index(phrase) + 1, Phrase("noun", boundary, phrase.last, head))
        phrase.last, phrase.head, phrase.boundaries = boundary, tokens[boundary - 1].analysis, []


def _spare_subject(clause: Clause) -> Phrase | None:
    """A nominative that stands before this clause's verb but that the verb has no room for."""
    nominatives = [phrase for phrase in clause.phrases if phrase.nominative]
    verb = clause.verb.head
    room = 2 if transitive(verb) and not verb.passive else 1
    room -= any(phrase.head.case == "accusative" for phrase in clause.phrases)
    room -= verb.form == "participle" and not (clause.modified and clause.modified.head.classes & {"time", "place"})
    two_people = len(nominatives) > 1 and all("human" in phrase.head.classes for phrase in nominatives[:2])
    if not nominatives or not (len(nominatives) > room or two_people):
        return None
    first = nominatives[0]
    own = first.last == clause.verb.first and first.head.pos == "NOUN" and not first.head.animate  # ഉയരം കൂടിയ മരം
    return None if own else first


def _borrow_subject(clause: Clause, earlier: Sequence[Clause]) -> None:
    """A verb with no subject takes one that stands before an inner clause, or shares that of the verb before it."""
    for lender in earlier:
        if (lender.relative or lender.quoted) and (spare := _spare_subject(lender)):
            cut = lender.phrases.index(spare) + 1
            clause.phrases[:0], lender.phrases = lender.phrases[:cut], lender.phrases[cut:]
            lender.assign()
            clause.assign()
            return
    for lender in reversed(earlier):
        subject = lender.subject
        if subject is None or not subject.nominative or lender.quoted:
            continue
        if lender.relative and subject.head.pos != "PRON":
            continue
        chained = lender.verb.head.form in ("converb", "infinitive", "finite", "base")
        if subject.head.animate or (chained and not any(phrase.nominative for phrase in clause.phrases)):
            clause.phrases.insert(0, subject)
            clause.assign()
        return


def _fill_gap(clause: Clause, tokens: Sequence[Token]) -> None:
    """The noun after a relative participle has the role that its clause lacks."""
    noun, verb = clause.modified, clause.verb.head
    if noun is None:
        return
    for index in range(noun.first, noun.last - 1):
        if tokens[index].analysis.case == "genitive":  # വന്ന കുട്ടിയുടെ അമ്മ: it is the child who came
            noun = Phrase("noun", noun.first, index + 1, tokens[index].analysis)
            break
    if "time" in noun.head.classes:
        return
    needs_object = transitive(verb) and "Patient" not in clause.roles.values() and not clause.has_object
    if clause.subject is None and (noun.head.animate or not needs_object):
        clause.roles[noun] = subject_role(verb)
    elif needs_object:
        clause.roles[noun] = "Patient"


def _share_later_subject(clause: Clause, main: Clause) -> None:
    """A subordinate verb with no subject shares that of the next verb: ജയിക്കാൻ അവൻ ശ്രമിച്ചു."""
    verb, subject = clause.verb.head, main.subject
    if clause.subject or clause.relative or clause.quoted or verb.form not in ("converb", "infinitive", "nominal"):
        return
    if subject and subject.first >= clause.verb.last and not verb.passive and not main.verb.head.passive:
        clause.roles[subject] = subject_role(verb)


def _addressed(clause: Clause, tokens: Sequence[Token]) -> bool:
    """Whether the clause is an order that starts with the name of its hearer."""
    verb: Analysis = clause.verb.head
    if not clause.phrases or verb.mood not in ("imperative", "prohibitive"):
        return False
    last = clause.phrases[0].last
    return clause.phrases[0].nominative and last < len(tokens) and tokens[last].word.text == ","


def parse(tokens: list[Token]) -> Parse:
    """The phrases and clauses of a sentence, with the roles that the rules give."""
    phrases = chunk(tokens)
    clauses: list[Clause] = []
    for run in _gather(phrases):
        for index, clause in enumerate(run):
            if _addressed(clause, tokens):
                del clause.phrases[0]
            _split_compound(clause, tokens)
            clause.assign()
            verb = clause.verb.head
            if not (clause.subject or clause.relative or verb.mood == "imperative" or "receiving" in verb.classes):
                _borrow_subject(clause, run[max(index - _REACH, 0) : index])
        for clause in run:
            _fill_gap(clause, tokens)
        for clause, main in pairwise(run):
            _share_later_subject(clause, main)
        clauses += run
    return Parse(tokens, phrases, clauses)
