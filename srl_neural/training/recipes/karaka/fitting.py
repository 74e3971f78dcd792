"""From labelled sentences to the Malayalam labellers' weights and probabilities."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from srl_neural.core.sentence import Argument, Sentence
from srl_neural.malayalam.analyser import Analyser
from srl_neural.malayalam.clauses import parse
from srl_neural.malayalam.features import describe
from srl_neural.malayalam.karaka import ROLES
from srl_neural.malayalam.lattices import PREDICATE, Predicate, WordTable
from srl_neural.malayalam.learned import Calibration, LearnedModel, log_odds
from srl_neural.malayalam.lexicon import Lexicon
from srl_neural.malayalam.model import word_ranges
from srl_neural.malayalam.rules import RuleModel
from srl_neural.malayalam.span_crf import SpanCrf
from srl_neural.malayalam.tagger import Token, tag
from srl_neural.training.recipes.karaka.span_crf import fit_span_crf

_HELD_OUT = 5  # calibration holds out one sentence in five
_SMALL_CORPUS = 100  # sentences; fewer are too few to calibrate on


def _trimmed(tokens: Sequence[Token], first: int, last: int) -> tuple[int, int]:
    """The first and last word (inclusive) of a range, less any punctuation at its edges."""
    words = [index for index in range(first, last) if tokens[index].analysis.pos != "PUNCT"] or [first]
    return words[0], words[-1]


def _fit_predicates(analyser: Analyser, sentences: Sequence[Sentence], c: float) -> SpanCrf:
    words = WordTable([describe(parse(tag(analyser, sentence))) for sentence in sentences])
    gold = []
    for sentence, (tokens, _, _), start in zip(sentences, words.parses, words.starts.tolist(), strict=True):
        for edges in word_ranges(tokens, [frame.predicate for frame in sentence.frames]):
            first, last = _trimmed(tokens, *edges)
            gold.append((start - 1 + first, start - 1 + last, PREDICATE))
    return fit_span_crf(words.predicate_lattice(), [PREDICATE], gold, c)


def _fit_arguments(analyser: Analyser, sentences: Sequence[Sentence], c: float) -> SpanCrf:
    words = WordTable([describe(parse(tag(analyser, s, [frame.predicate for frame in s.frames]))) for s in sentences])
    frames = [(number, frame) for number, sentence in enumerate(sentences) for frame in sentence.frames]
    predicates = [Predicate(n, *word_ranges(words.parses[n].tokens, [frame.predicate])[0]) for n, frame in frames]
    named = {argument.role for _, frame in frames for argument in frame.arguments}
    roles = sorted(
        named if named.isdisjoint(ROLES) else named.union(ROLES)
    )  # the rules give the karakas that data lacks
    lattice, origins = words.argument_lattice(predicates, roles)
    gold = []
    for (number, frame), origin in zip(frames, origins.tolist(), strict=True):
        tokens = words.parses[number].tokens
        for argument, edges in zip(frame.arguments, word_ranges(tokens, frame.arguments), strict=True):
            first, last = _trimmed(tokens, *edges)
            gold.append((origin + first, origin + last, argument.role))
    return fit_span_crf(lattice, roles, gold, c)


def judged(gold: Sequence[Sentence], predicted: Sequence[Sentence]) -> Iterator[tuple[Argument, bool]]:
    """Each predicted argument of a true predicate, and whether it is correct."""
    for wanted, sentence in zip(gold, predicted, strict=True):
        for frame in sentence.frames:
            _, start, end = frame.predicate
            if twin := next((f for f in wanted.frames if f.predicate.start < end and start < f.predicate.end), None):
                correct = {argument[:4] for argument in twin.arguments}
                yield from ((argument, argument[:4] in correct) for argument in frame.arguments)


def _calibration(model: LearnedModel, held_out: Sequence[Sentence]) -> Calibration:
    """Platt scaling: a CRF is too sure of sentences that it was not trained on."""
    from sklearn.linear_model import LogisticRegression

    found = list(judged(held_out, model.label([Sentence(sentence.text, sentence.words) for sentence in held_out])))
    if len({correct for _, correct in found}) < 2:
        return Calibration()
    odds = np.array([[log_odds(argument.score or 0)] for argument, _ in found])
    line = LogisticRegression().fit(odds, [correct for _, correct in found])
    return Calibration(round(float(line.coef_[0, 0]), 3), round(float(line.intercept_[0]), 3))


def fit_learned(sentences: Sequence[Sentence], c: float, seed: int, *, calibrate: bool = True) -> LearnedModel:
    lexicon = Lexicon()
    analyser = Analyser(lexicon)
    calibration = Calibration()
    if calibrate and len(sentences) >= _SMALL_CORPUS:
        shuffled = [sentences[index] for index in np.random.default_rng(abs(seed)).permutation(len(sentences))]
        cut = len(shuffled) // _HELD_OUT
        calibration = _calibration(fit_learned(shuffled[cut:], c, seed, calibrate=False), shuffled[:cut])
    c *= max(_SMALL_CORPUS / len(sentences), 1)  # or a few examples could not outweigh the rules
    predicates, arguments = _fit_predicates(analyser, sentences, 2 * c), _fit_arguments(analyser, sentences, c)
    return LearnedModel(lexicon, predicates, arguments, calibration)


def fit_rules(sentences: Sequence[Sentence]) -> RuleModel:
    """The rules learn nothing but how often each role is right, with add-one smoothing."""
    lexicon = Lexicon()
    predicted = RuleModel(lexicon, dict.fromkeys(ROLES, 0.5)).label([Sentence(s.text, s.words) for s in sentences])
    counts = Counter((argument.role, correct) for argument, correct in judged(sentences, predicted))
    precision = {role: (counts[role, True] + 1) / (counts[role, True] + counts[role, False] + 2) for role in ROLES}
    return RuleModel(lexicon, {role: round(share, 2) for role, share in precision.items()})
