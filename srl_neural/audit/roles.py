"""Likely role errors: a phrase with several roles under one predicate, and what a cross-validated labeller doubts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import log
from pathlib import Path
from random import Random
from typing import NamedTuple

from srl_neural.audit.corpus import open_files
from srl_neural.audit.report import PLACE, Record, Report, Table, listed
from srl_neural.core.errors import SrlError
from srl_neural.core.normalise import normalise
from srl_neural.core.sentence import AnySpan, Frame, Sentence, Span
from srl_neural.formats import reading
from srl_neural.models.linear.classifier import fit_classifier
from srl_neural.models.linear.model import Featuriser
from srl_neural.models.word_clusters import load_clusters
from srl_neural.syntax.features import FEATURES

NO_ROLE = "O"

_KINDS = ("columns", "xml", "conll2005", "jsonl")
_FOLDS = 5
_LABELLER_NEEDS = 50  # predicates
_FLOOR = 1e-4
_COLUMNS = PLACE | {
    "context": "{left}[{text}]{right}",
    "predicate": "{predicate}",
    "role": "{tag} → {suggested}",
    "score": "{score:.1f}",
    "evidence": "{evidence}",
}


class Placed(NamedTuple):
    sentence: Sentence
    file: str
    number: int
    lines: Sequence[int]  # those that it was read from, less the blank ones

    def line(self, word: int) -> int:
        """The word's own line where there is one for each, else the sentence's first."""
        return self.lines[word if len(self.lines) == len(self.sentence.words) > word else 0]


class Phrase(NamedTuple):
    """An argument, or a constituent beside the predicate that has no role."""

    sentence: int
    frame: int
    span: Span
    role: str
    key: tuple[str, str]  # the predicate and the phrase, normalised
    after: bool  # the predicate
    features: list[str]


class Finding(NamedTuple):
    phrase: Phrase
    suggested: str
    score: float
    twins: Sequence[Phrase]  # the arguments with its key
    probabilities: dict[str, float] | None


def _noting(lines: Iterable[str], filled: list[int]) -> Iterator[str]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            filled.append(number)
        yield line


def read_propositions(paths: Sequence[Path], kind: str = "columns", encoding: str = "utf-8") -> list[Placed]:
    if kind not in _KINDS:
        raise SrlError(f"this check cannot read --input {kind}; choose from {', '.join(_KINDS)}")
    placed = []
    for source, lines in open_files(paths, encoding):
        # Readers are lazy, so the lines taken since the last sentence are this one's.
        filled: list[int] = []
        taken = [1]
        for number, sentence in enumerate(reading.read(_noting(lines, filled), source, kind), 1):
            taken = filled.copy() or taken[-1:]
            filled.clear()
            placed.append(Placed(sentence, source, number, taken))
    if not any(frame.arguments for one in placed for frame in one.sentence.frames):
        raise SrlError("the input holds no roles")
    return placed


def _spans(sentence: Sentence, frame: Frame, featuriser: Featuriser) -> Iterator[tuple[Span, str, Sequence[str]]]:
    """Each argument, and each of Algorithm 1's constituents that is clear of them, with the features of the tree."""
    found = featuriser.candidates(sentence, frame.predicate) if sentence.tree else []
    rows = {sentence.span(c.node.start, c.node.end): row for c, row in zip(found, featuriser.rows(found), strict=True)}
    for argument in frame.arguments:
        span = Span(argument.text, argument.start, argument.end)
        yield span, argument.role, rows.get(span, ["no constituent"])
    taken: list[AnySpan] = [*frame.arguments, *frame.unknown]
    for span, row in rows.items():
        if not any(span.start < other.end and other.start < span.end for other in taken):
            yield span, NO_ROLE, row


def _phrases(sentences: Sequence[Sentence]) -> Iterator[Phrase]:
    featuriser = Featuriser(load_clusters(), FEATURES)
    for index, sentence in enumerate(sentences):
        for number, frame in enumerate(sentence.frames):
            predicate = normalise(frame.predicate.text)
            for span, role, row in _spans(sentence, frame, featuriser):
                text, after = normalise(span.text), span.start > frame.predicate.start
                first, last = text.partition(" ")[0], text.rpartition(" ")[2]
                own = [f"first={first}", f"last={last}", f"side={after}", f"side={after},first={first}"]
                own.append(f"side={after},predicate={predicate}")
                yield Phrase(index, number, span, role, (predicate, text), after, [*row, *own])


def _held_out(phrases: Sequence[Phrase]) -> list[dict[str, float] | None]:
    """The probability of each role, from a labeller that has not seen the phrase's sentence."""
    order = sorted({phrase.sentence for phrase in phrases})
    Random(0).shuffle(order)
    folds = {sentence: index % _FOLDS for index, sentence in enumerate(order)}
    result: list[dict[str, float] | None] = [None] * len(phrases)
    for fold in range(_FOLDS):
        test = [index for index, phrase in enumerate(phrases) if folds[phrase.sentence] == fold]
        train = [phrase for phrase in phrases if folds[phrase.sentence] != fold]
        if test and train:
            classifier = fit_classifier([p.features for p in train], [p.role for p in train], c=0.1)
            for index, row in zip(test, classifier.probabilities([phrases[i].features for i in test]), strict=True):
                result[index] = dict(zip(classifier.labels, row.tolist(), strict=True))
    return result


def _judge(
    phrase: Phrase, votes: Counter[tuple[str, bool]], probabilities: dict[str, float] | None
) -> tuple[float, str] | None:
    """The score and the role of the best rival, if the phrase's twins or the labeller prefer one."""
    shares = probabilities or {}

    def total(role: str) -> int:
        return votes[role, True] + votes[role, False]

    def support(role: str) -> float:
        # Across the predicate, a change of role is usually right, so only twins on the same side add to the score.
        twins = votes[role, phrase.after] - (role == phrase.role != NO_ROLE)
        return log(twins + 1) + log(shares.get(role, 0) + _FLOOR)

    rivals = set()
    if phrase.role != NO_ROLE:
        own = votes[phrase.role, phrase.after]
        rivals = {role for role, _ in votes if total(role) >= total(phrase.role) or votes[role, phrase.after] >= own}
    if phrase.role in shares:  # a labeller that never saw the role has nothing to say about it
        rivals.add(max(shares, key=shares.__getitem__))
    return max(((support(role) - support(phrase.role), role) for role in rivals - {phrase.role}), default=None)


def find(sentences: Sequence[Sentence], *, labeller: bool = True) -> list[Finding]:
    """The doubted phrases, likeliest error first. Without the `labeller`, scikit-learn is not needed."""
    phrases = list(_phrases(sentences))
    twins: dict[tuple[str, str], list[Phrase]] = defaultdict(list)
    votes: dict[tuple[str, str], Counter[tuple[str, bool]]] = defaultdict(Counter)
    for phrase in phrases:
        if phrase.role != NO_ROLE:
            twins[phrase.key].append(phrase)
            votes[phrase.key][phrase.role, phrase.after] += 1
    findings = []
    for phrase, shares in zip(phrases, _held_out(phrases) if labeller else [None] * len(phrases), strict=True):
        if verdict := _judge(phrase, votes[phrase.key], shares):
            findings.append(Finding(phrase, verdict[1], verdict[0], twins[phrase.key], shares))
    return sorted(findings, key=lambda finding: -finding.score)


def _place(corpus: Sequence[Placed], phrase: Phrase) -> Record:
    placed = corpus[phrase.sentence]
    sentence = placed.sentence
    word = sentence.word_range(phrase.span)[0] if sentence.words else len(sentence.text[: phrase.span.start].split())
    return {"file": placed.file, "line": placed.line(word), "sentence": placed.number, "word": word + 1}


def _record(corpus: Sequence[Placed], finding: Finding) -> Record:
    phrase, suggested = finding.phrase, finding.suggested
    sentence, span = corpus[phrase.sentence].sentence, phrase.span
    roles = dict(Counter(twin.role for twin in finding.twins).most_common())
    evidence, labeller, compare = [], None, None
    if shares := finding.probabilities:
        labeller = {"tag": round(shares.get(phrase.role, 0), 4), "suggested": round(shares.get(suggested, 0), 4)}
        evidence.append(f"labeller: {suggested} {labeller['suggested']:.0%}, {phrase.role} {labeller['tag']:.0%}")
    if others := [twin for twin in finding.twins if twin.role != phrase.role]:
        other = max(others, key=lambda twin: (twin.role == suggested, twin.after == phrase.after))
        compare = PLACE["place"].format_map(_place(corpus, other))
        evidence.append(f"same phrase and predicate: {listed(roles)}, see {compare}")
    return _place(corpus, phrase) | {
        "text": span.text,
        "predicate": sentence.frames[phrase.frame].predicate.text,
        "tag": phrase.role,
        "suggested": suggested,
        "score": round(finding.score, 3),
        "left": sentence.text[: span.start],
        "right": sentence.text[span.end :],
        "evidence": evidence,
        "labeller": labeller,
        "roles": roles,
        "compare": compare,
    }


def report(corpus: Sequence[Placed], *, top: int | None = None, labeller: bool = True) -> Report:
    sentences = [placed.sentence for placed in corpus]
    frames = [frame for sentence in sentences for frame in sentence.frames]
    warnings = []
    if bare := sum(not sentence.frames for sentence in sentences):
        warnings.append(f"Sentences with no predicate to check: {bare:,}.")
    if labeller and len(frames) < _LABELLER_NEEDS:
        warnings.append(f"No labeller was trained: it needs {_LABELLER_NEEDS} predicates.")
    findings = find(sentences, labeller=labeller and len(frames) >= _LABELLER_NEEDS)
    records = [_record(corpus, finding) for finding in findings[:top]]
    arguments = sum(len(frame.arguments) for frame in frames)
    notes = [f"Sentences: {len(sentences):,}. Predicates: {len(frames):,}. Arguments: {arguments:,}."]
    table = Table("Findings, likeliest first", "role", _COLUMNS, records, len(findings))
    return Report("Likely role errors", notes, [table], warnings)
