"""Likely role errors: a phrase that has several roles under one predicate, or a role that a labeller disputes."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import log
from pathlib import Path
from random import Random
from typing import NamedTuple

from srl_neural.audit.corpus import MAX_TAGS
from srl_neural.audit.files import PlacedSentence, open_file, placed_sentences
from srl_neural.audit.report import PLACE, Record, Report, Table, listed
from srl_neural.core.errors import InputError, SrlError
from srl_neural.core.normalise import normalise
from srl_neural.core.sentence import AnySpan, Frame, Sentence, Span
from srl_neural.formats.kinds import WITH_ROLES
from srl_neural.formats.reading import STANDARD_INPUT, find_partners
from srl_neural.models.linear.classifier import fit_classifier
from srl_neural.models.linear.model import Featuriser
from srl_neural.models.word_clusters import load_clusters
from srl_neural.syntax.features import FEATURES

NO_ROLE = "O"

MAX_PREDICATES = 100
"""In one sentence that has a tree. Each predicate can have a candidate argument for every word."""

_FOLDS = 5
_LABELLER_MIN_PREDICATES = 50
_CONTEXT_WORDS = 10  # shown on each side of a finding
_FLOOR = 1e-4
_COLUMNS = PLACE | {
    "context": "{left}[{text}]{right}",
    "predicate": "{predicate}",
    "role": "{tag} → {suggested}",
    "score": "{score:.1f}",
    "evidence": "{evidence}",
}


class Phrase(NamedTuple):
    """An argument, or a constituent beside the predicate that has no role."""

    sentence: int
    frame: int
    span: Span
    role: str
    key: tuple[str, str]  # the predicate and the phrase, normalised
    after: bool  # whether it follows the predicate
    features: list[str]


Occurrences = dict[tuple[str, bool], list[Phrase]]
"""The arguments that have the same predicate and phrase, by their role and by `after`."""


class Finding(NamedTuple):
    phrase: Phrase
    suggested: str
    score: float
    occurrences: Occurrences
    probabilities: dict[str, float] | None


def _read(paths: Sequence[Path], kind: str | None, encoding: str) -> Iterator[PlacedSentence]:
    partners = find_partners(paths)
    for path in paths or [STANDARD_INPUT]:
        if path in partners.values():
            continue
        file = open_file(path, kind, encoding)
        if file.kind not in WITH_ROLES:
            cause = f"cannot tell that this has roles; name its --input: {', '.join(WITH_ROLES)}"
            raise InputError(file.name, None, cause)
        yield from placed_sentences(file, open_file(partners[path], kind, encoding) if path in partners else None)


def read_propositions(paths: Sequence[Path], kind: str | None = None, encoding: str = "utf-8") -> list[PlacedSentence]:
    """Read files with roles, or standard input for none. Without `kind`, each file's format is detected."""
    corpus = []
    roles: set[str] = set()
    for placed in _read(paths, kind, encoding):
        frames = placed.sentence.frames
        if placed.sentence.tree and len(frames) > MAX_PREDICATES:
            cause = f"the tree has {len(frames):,} predicates, over the limit of {MAX_PREDICATES}"
            raise InputError(placed.file, placed.lines[0], cause)
        roles.update(argument.role for frame in frames for argument in frame.arguments)
        if len(roles) > MAX_TAGS:
            raise InputError(placed.file, placed.lines[0], f"there are more than {MAX_TAGS} different roles, the limit")
        corpus.append(placed)
    if not roles:
        raise SrlError("the input holds no roles")
    return corpus


def _spans(sentence: Sentence, frame: Frame, featuriser: Featuriser) -> Iterator[tuple[Span, str, Sequence[str]]]:
    """Each argument, and each candidate of Algorithm 1 that overlaps none, with its role and syntactic features."""
    candidates = featuriser.candidates(sentence, frame.predicate) if sentence.tree else []
    spans = [sentence.span(candidate.node.start, candidate.node.end) for candidate in candidates]
    rows = dict(zip(spans, featuriser.rows(candidates), strict=True))
    for argument in frame.arguments:
        span = Span(argument.text, argument.start, argument.end)
        yield span, argument.role, rows.get(span, ["no constituent"])
    labelled: list[AnySpan] = [*frame.arguments, *frame.unknown]
    covered = {word for span in labelled for word in range(*sentence.word_range(span))}
    for span, row in rows.items():
        if covered.isdisjoint(range(*sentence.word_range(span))):
            yield span, NO_ROLE, row


def _phrases(sentences: Sequence[Sentence]) -> Iterator[Phrase]:
    featuriser = Featuriser(load_clusters(), FEATURES)
    for index, sentence in enumerate(sentences):
        for number, frame in enumerate(sentence.frames):
            predicate = normalise(frame.predicate.text)
            for span, role, row in _spans(sentence, frame, featuriser):
                text, after = normalise(span.text), span.start > frame.predicate.start
                first, last = text.partition(" ")[0], text.rpartition(" ")[2]
                lexical = [f"first={first}", f"last={last}", f"side={after}", f"side={after},first={first}"]
                lexical.append(f"side={after},predicate={predicate}")
                yield Phrase(index, number, span, role, (predicate, text), after, [*row, *lexical])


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


def _alternative(
    phrase: Phrase, occurrences: Occurrences, probabilities: dict[str, float] | None
) -> tuple[float, str] | None:
    """The score and the name of a better role, if the phrase's other occurrences or the labeller prefer one."""
    predicted = probabilities or {}
    votes = Counter({key: len(phrases) for key, phrases in occurrences.items()})

    def total(role: str) -> int:
        return votes[role, True] + votes[role, False]

    def support(role: str) -> float:
        # A phrase rightly changes role when it moves across the predicate, so only those on its side are counted.
        others = votes[role, phrase.after] - (role == phrase.role != NO_ROLE)
        return log(others + 1) + log(predicted.get(role, 0) + _FLOOR)

    roles = set()
    if phrase.role != NO_ROLE:
        agreeing = votes[phrase.role, phrase.after]
        roles = {
            role for role, _ in votes if total(role) >= total(phrase.role) or votes[role, phrase.after] >= agreeing
        }
    if phrase.role in predicted:  # a labeller cannot judge a role that it never saw
        roles.add(max(predicted, key=predicted.__getitem__))
    return max(((support(role) - support(phrase.role), role) for role in roles - {phrase.role}), default=None)


def find(sentences: Sequence[Sentence], *, labeller: bool = True) -> list[Finding]:
    """The suspect phrases, likeliest error first. Without the `labeller`, scikit-learn is not needed."""
    phrases = list(_phrases(sentences))
    occurrences: dict[tuple[str, str], Occurrences] = defaultdict(dict)
    for phrase in phrases:
        if phrase.role != NO_ROLE:
            occurrences[phrase.key].setdefault((phrase.role, phrase.after), []).append(phrase)
    findings = []
    for phrase, predicted in zip(phrases, _held_out(phrases) if labeller else [None] * len(phrases), strict=True):
        if better := _alternative(phrase, occurrences[phrase.key], predicted):
            findings.append(Finding(phrase, better[1], better[0], occurrences[phrase.key], predicted))
    return sorted(findings, key=lambda finding: -finding.score)


def _place(corpus: Sequence[PlacedSentence], phrase: Phrase) -> Record:
    placed = corpus[phrase.sentence]
    word = placed.word_at(phrase.span.start)
    return {"file": placed.file, "line": placed.line(word), "sentence": placed.number, "word": word + 1}


def _around(placed: PlacedSentence, span: Span) -> Record:
    text, starts = placed.sentence.text, placed.word_starts
    first, last = placed.word_at(span.start) - _CONTEXT_WORDS, placed.word_at(span.end) + _CONTEXT_WORDS + 1
    start, end = starts[first] if first > 0 else 0, starts[last] if last < len(starts) else len(text)
    return {"left": text[start : span.start], "right": text[span.end : end].rstrip()}


def _record(corpus: Sequence[PlacedSentence], finding: Finding) -> Record:
    phrase, suggested = finding.phrase, finding.suggested
    sentence, span = corpus[phrase.sentence].sentence, phrase.span
    counts: Counter[str] = Counter()
    for (role, _), phrases in finding.occurrences.items():
        counts[role] += len(phrases)
    roles = dict(counts.most_common())
    evidence, labeller, compare = [], None, None
    if shares := finding.probabilities:
        labeller = {"tag": round(shares.get(phrase.role, 0), 4), "suggested": round(shares.get(suggested, 0), 4)}
        evidence.append(f"labeller: {suggested} {labeller['suggested']:.0%}, {phrase.role} {labeller['tag']:.0%}")
    if others := [phrases[0] for (role, _), phrases in finding.occurrences.items() if role != phrase.role]:
        other = max(others, key=lambda other: (other.role == suggested, other.after == phrase.after))
        compare = PLACE["place"].format_map(_place(corpus, other))
        evidence.append(f"same phrase and predicate: {listed(roles)}, see {compare}")
    return _place(corpus, phrase) | {
        "text": span.text,
        "predicate": sentence.frames[phrase.frame].predicate.text,
        "tag": phrase.role,
        "suggested": suggested,
        "score": round(finding.score, 3),
        **_around(corpus[phrase.sentence], span),
        "evidence": evidence,
        "labeller": labeller,
        "roles": roles,
        "compare": compare,
    }


def report(corpus: Sequence[PlacedSentence], *, top: int | None = None, labeller: bool = True) -> Report:
    sentences = [placed.sentence for placed in corpus]
    frames = [frame for sentence in sentences for frame in sentence.frames]
    warnings = []
    if bare := sum(not sentence.frames for sentence in sentences):
        warnings.append(f"Sentences with no predicate to check: {bare:,}.")
    if labeller and len(frames) < _LABELLER_MIN_PREDICATES:
        warnings.append(f"No labeller was trained: it needs {_LABELLER_MIN_PREDICATES} predicates.")
    findings = find(sentences, labeller=labeller and len(frames) >= _LABELLER_MIN_PREDICATES)
    records = [_record(corpus, finding) for finding in findings[:top]]
    arguments = sum(len(frame.arguments) for frame in frames)
    notes = [f"Sentences: {len(sentences):,}. Predicates: {len(frames):,}. Arguments: {arguments:,}."]
    table = Table("Findings, likeliest first", "role", _COLUMNS, records, len(findings))
    return Report("Likely role errors", notes, [table], warnings)
