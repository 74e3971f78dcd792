"""Which phrases go with which verb. The verb ends its clause, so each starts with the phrases before it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from srl_neural.malayalam.analysis import Analysis
from srl_neural.malayalam.karaka import SUBJECTS, assign_roles, subject_role, transitive
from srl_neural.malayalam.phrases import Phrase
from srl_neural.malayalam.tagger import Token

_REACH = 8  # clauses that a subject is looked for across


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


def _cleft_follows(phrases: Sequence[Phrase], index: int) -> bool:
    """Whether the copula at `index` only marks a focus: രാമനാണ് വന്നത്, "it is Raman who came"."""
    for phrase in phrases[index + 1 : index + 30]:
        if phrase.kind == "break" or (phrase.kind == "verb" and phrase.head.form == "finite"):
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
                if "copula" in head.clitics:  # a quoted clause with no verb: only a speaker before it is ours
                    waiting = [p for p in waiting[:-1] if p.head.animate]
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


def _unpick(clause: Clause, tokens: Sequence[Token]) -> None:
    """Where a clause lacks a noun that its verb needs, cut a doubtful compound in two."""
    verb = clause.verb.head
    nominatives = [phrase for phrase in clause.phrases if phrase.nominative]
    objects = clause.has_object or any(p.head.case == "accusative" and not p.head.postposition for p in clause.phrases)
    main = verb.form in ("finite", "nominal", "temporal") and verb.mood != "imperative" and not verb.passive
    if len(nominatives) == 1 and nominatives[0].seams and transitive(verb) and not objects:
        phrase, seam = nominatives[0], nominatives[0].seams[-1]
    elif not nominatives and (seamed := [phrase for phrase in clause.phrases[:2] if phrase.seams]):
        phrase, seam = seamed[0], seamed[0].seams[0]
    else:
        return
    left = tokens[seam - 1].analysis
    if left.animate or (main and "place" not in left.classes):
        clause.phrases.insert(clause.phrases.index(phrase), Phrase("noun", phrase.first, seam, left))
        phrase.first, phrase.seams = seam, []
        if phrase.nominative and left.animate:  # it was taken for a surname
            phrase.head = phrase.head._replace(classes=tokens[phrase.last - 1].analysis.classes)


def _absorb_light_noun(clause: Clause) -> None:
    """In അവനെ അറസ്റ്റ് ചെയ്തു, "arrested him", the noun before ചെയ്യുക is part of the predicate."""
    if clause.verb.head.root != "ചെയ്യുക" or len(clause.phrases) < 2:
        return
    *others, noun = clause.phrases
    if noun.nominative and noun.last == clause.verb.first and noun.head.pos == "NOUN" and not noun.head.animate:
        nominatives = sum(phrase.nominative for phrase in others)
        if nominatives > 1 or any(phrase.head.case == "accusative" for phrase in others):
            clause.verb.first, clause.phrases = noun.first, others


def _spare_subject(clause: Clause) -> Phrase | None:
    """A nominative that stands before this clause's verb but that the verb has no room for."""
    nominatives = [phrase for phrase in clause.phrases if phrase.nominative]
    verb = clause.verb.head
    room = 2 if transitive(verb) and not verb.passive else 1
    room -= any(phrase.head.case == "accusative" for phrase in clause.phrases)
    room -= verb.form == "participle" and not (clause.modified and clause.modified.head.classes & {"time", "place"})
    two_people = len(nominatives) > 1 and all("human" in phrase.head.classes for phrase in nominatives[:2])
    return nominatives[0] if nominatives and (len(nominatives) > room or two_people) else None


def _borrow_subject(clause: Clause, earlier: Sequence[Clause]) -> None:
    """A verb with no subject takes one that stands before an inner clause, or shares that of a converb."""
    for lender in earlier:
        inner = lender.relative or lender.quoted
        subject = _spare_subject(lender) if inner else lender.subject
        if subject is None and lender.relative and lender.subject and lender.subject.head.pos == "PRON":
            subject, inner = lender.subject, False
        if subject is None or not subject.nominative or subject not in lender.phrases:
            continue
        if lender.verb.head.form in ("temporal", "conditional", "nominal") and not subject.head.animate and not inner:
            continue
        if inner:
            cut = lender.phrases.index(subject) + 1
            clause.phrases[:0], lender.phrases = lender.phrases[:cut], lender.phrases[cut:]
            lender.assign()
        else:
            clause.phrases.insert(0, subject)
        clause.assign()
        return


def _fill_gap(clause: Clause) -> None:
    """The noun after a relative participle has the role that its clause lacks."""
    noun, verb = clause.modified, clause.verb.head
    if noun is None or "time" in noun.head.classes:
        return
    needs_object = transitive(verb) and "Patient" not in clause.roles.values() and not clause.has_object
    if clause.subject is None and (noun.head.animate or not needs_object):
        clause.roles[noun] = subject_role(verb)
    elif needs_object:
        clause.roles[noun] = "Patient"


def _addressed(clause: Clause, tokens: Sequence[Token]) -> bool:
    """Whether the clause is an order that starts with the name of its hearer."""
    verb: Analysis = clause.verb.head
    if not clause.phrases or verb.mood not in ("imperative", "prohibitive"):
        return False
    last = clause.phrases[0].last
    return clause.phrases[0].nominative and last < len(tokens) and tokens[last].word.text == ","


def find_clauses(phrases: Sequence[Phrase], tokens: Sequence[Token]) -> list[Clause]:
    """The clauses of a sentence, in the order of their verbs, with the roles that the rules give."""
    clauses: list[Clause] = []
    for run in _gather(phrases):
        for index, clause in enumerate(run):
            if _addressed(clause, tokens):
                del clause.phrases[0]
            _absorb_light_noun(clause)
            _unpick(clause, tokens)
            clause.assign()
            if clause.subject is None and not clause.relative and clause.verb.head.mood != "imperative":
                _borrow_subject(clause, run[max(index - _REACH, 0) : index])
        for clause in run:
            _fill_gap(clause)
        clauses += run
    return clauses
