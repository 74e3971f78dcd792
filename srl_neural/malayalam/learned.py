"""The default labeller: the rules propose, one CRF finds the predicates, and another each predicate's arguments."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from math import exp, log
from pathlib import Path
from typing import NamedTuple

from srl_neural.core.sentence import Sentence, Span
from srl_neural.malayalam import features
from srl_neural.malayalam.clauses import Parse, parse
from srl_neural.malayalam.features import describe
from srl_neural.malayalam.lattices import Predicate, WordTable
from srl_neural.malayalam.lexicon import Lexicon
from srl_neural.malayalam.model import KarakaModel, WordArgument, WordFrame, word_ranges
from srl_neural.malayalam.span_crf import Choice, SpanCrf
from srl_neural.malayalam.tagger import Token, tag
from srl_neural.models.checkpoint import Checkpoint, write_checkpoint

Ranges = list[tuple[int, int]]
"""Words from `first` to `last` (exclusive)."""

KIND = "karaka-crf"
_LIKELY = 0.18  # before calibration; cross-validated F1 is level from 0.12 to 0.35
_ONCE_A_FRAME = frozenset({"Agent", "Causer", "Experiencer", "Patient", "Content"})
_FRAMES_AT_ONCE = 400  # bounds the memory of a lattice


def log_odds(probability: float) -> float:
    return log((probability + 1e-4) / (1 - probability + 1e-4))


class Calibration(NamedTuple):
    """A line from the log odds that the CRF gives an argument to those of its being correct."""

    slope: float = 1.0
    intercept: float = 0.0

    def __call__(self, probability: float) -> float:
        return round(1 / (1 + exp(-self.slope * log_odds(probability) - self.intercept)), 4)


def _disjoint(choices: Sequence[Choice]) -> Iterator[Choice]:
    """The choices, likeliest first, that overlap no likelier one."""
    taken: set[int] = set()
    for choice in choices:
        if taken.isdisjoint(rows := range(choice.first, choice.last + 1)):
            taken.update(rows)
            yield choice


def _has_separable_noun(tokens: Sequence[Token], first: int) -> bool:
    """Whether a predicate starts with a joined noun that names a participant, as in എനിക്കറിയാം, "I know".

    Other joined nouns make one idea with their verb, as in ലക്ഷ്യമിട്ടു, "aimed", and as all do with ചെയ്യുക, "do".
    """
    noun = tokens[first].analysis
    if not tokens[first].joined or (noun.pos == "NOUN" and tokens[first + 1].analysis.root.endswith("ചെയ്യുക")):
        return False
    modified = first > 0 and tokens[first - 1].analysis.pos in ("NUM", "DET", "ADJ")
    inflected = noun.number == "plural" or noun.case not in ("nominative", None)
    return noun.animate or "thing" in noun.classes or modified or inflected


class LearnedModel(KarakaModel):
    def __init__(self, lexicon: Lexicon, predicates: SpanCrf, arguments: SpanCrf, calibration: Calibration) -> None:
        super().__init__(lexicon)
        self.predicates, self.arguments, self.calibration = predicates, arguments, calibration

    def _find_predicates(self, words: WordTable) -> list[Ranges]:
        found: list[Ranges] = [[] for _ in words.parses]
        starts = (words.starts - 1).tolist()
        for first, last, _, _ in sorted(_disjoint(self.predicates.candidates(words.predicate_lattice(), _LIKELY))):
            sentence = bisect_right(starts, first) - 1
            found[sentence].append((first - starts[sentence], last + 1 - starts[sentence]))
        return found

    def _find_arguments(self, words: WordTable, predicates: Sequence[Predicate]) -> list[list[WordArgument]]:
        lattice, origins = words.argument_lattice(predicates, self.arguments.labels)
        starts = (lattice.position == 0).nonzero()[0].tolist()
        offsets = origins.tolist()
        found: list[list[WordArgument]] = [[] for _ in predicates]
        for first, last, role, probability in self.arguments.candidates(lattice, _LIKELY):
            frame = bisect_right(starts, first) - 1
            first, last = first - offsets[frame], last + 1 - offsets[frame]
            once = role in _ONCE_A_FRAME
            if any((a.first < last and first < a.last) or (once and a.role == role) for a in found[frame]):
                continue
            sentence, *verb = predicates[frame]
            clause = words.parses[sentence].clause_of(*verb)
            ruled = clause and any((p.first, p.last, name) == (first, last, role) for p, name in clause.roles.items())
            found[frame].append(
                WordArgument(first, last, role, self.calibration(probability), "rule" if ruled else "model")
            )
        return found

    def _with_verbs(self, sentence: Sentence, before: Parse, verbs: Ranges) -> tuple[Parse, Ranges]:
        """Parse again if the rules missed some of `verbs`, so that they propose arguments for those too."""
        tokens = before.tokens
        spans = [Span("", tokens[first].word.start, tokens[last - 1].word.end) for first, last in verbs]
        missed = [span for span, (_, last) in zip(spans, verbs, strict=True) if tokens[last - 1].analysis.pos != "VERB"]
        if not missed:
            return before, verbs
        after = parse(tag(self.analyser, sentence, missed))
        return after, word_ranges(after.tokens, spans)

    def _frames(self, sentences: Sequence[Sentence], parses: list[Parse]) -> list[list[WordFrame]]:
        described = [describe(parse) for parse in parses]
        predicates: list[Predicate] = []
        for number, verbs in enumerate(self._find_predicates(WordTable(described))):
            sentence = sentences[number]
            if sentence.predicates_given:
                verbs = word_ranges(parses[number].tokens, [frame.predicate for frame in sentence.frames])
            else:
                parses[number], verbs = self._with_verbs(sentence, parses[number], verbs)
                if parses[number] is not described[number].parse:
                    described[number] = describe(parses[number])
                verbs = [(first + _has_separable_noun(parses[number].tokens, first), last) for first, last in verbs]
            predicates += [Predicate(number, *verb) for verb in verbs]

        words = WordTable(described)
        frames: list[list[WordFrame]] = [[] for _ in sentences]
        for start in range(0, len(predicates), _FRAMES_AT_ONCE):
            batch = predicates[start : start + _FRAMES_AT_ONCE]
            for (number, first, last), arguments in zip(batch, self._find_arguments(words, batch), strict=True):
                frames[number].append(WordFrame(first, last, arguments))
        return frames

    def save(self, folder: Path) -> None:
        settings = {"features": features.VERSION, "calibration": self.calibration}
        (labels, arrays), (roles, more) = self.predicates.pack("predicates"), self.arguments.pack("arguments")
        write_checkpoint(folder, Checkpoint(KIND, settings | labels | roles, arrays | more))
