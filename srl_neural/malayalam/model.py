"""What the Malayalam labellers share: the analysis of a sentence, and frames in the user's own characters."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from srl_neural.core.collector import collector_paused
from srl_neural.core.sentence import Argument, Frame, Sentence, Span, Word
from srl_neural.malayalam.analyser import Analyser
from srl_neural.malayalam.analysis import Analysis
from srl_neural.malayalam.clauses import Parse, parse
from srl_neural.malayalam.lexicon import Lexicon
from srl_neural.malayalam.tagger import Token, tag
from srl_neural.models.base import Model


class WordArgument(NamedTuple):
    """An argument over the words `first` to `last` (exclusive)."""

    first: int
    last: int
    role: str
    score: float
    source: str


class WordFrame(NamedTuple):
    """A frame whose predicate is the words `first` to `last` (exclusive)."""

    first: int
    last: int
    arguments: list[WordArgument]


def word_ranges(tokens: Sequence[Token], spans: Sequence[Span | Argument]) -> list[tuple[int, int]]:
    """The words that each span touches, as `first` and `last` (exclusive)."""
    sentence = Sentence("", tuple([token.word for token in tokens]))
    return [sentence.word_range(span) for span in spans]


def _span(text: str, tokens: Sequence[Token], first: int, last: int) -> tuple[Span, str | None]:
    """The characters of some words, and where they start or end inside a written word, the words made whole."""
    opening, closing = tokens[first], tokens[last - 1]
    start, end = opening.word.start, closing.word.end
    whole = None
    if closing.joined:
        whole = text[start : closing.word.start] + closing.spelling
    if first and tokens[first - 1].joined:
        whole = opening.spelling + (whole or text[start:end])[len(opening.word.text) :]
    return Span(text[start:end], start, end), whole


def _negated(tokens: Sequence[Token], frame: WordFrame) -> bool:
    """Whether an odd number of words deny the predicate: its own, a copula after it, or the focus of a cleft."""
    words = [token.analysis for token in tokens[frame.first : frame.last]]
    if words and words[-1].form == "nominal":  # അവനല്ല വന്നത്, "it is not he who came"
        ends = [tokens[argument.last - 1] for argument in frame.arguments if argument.last <= frame.first]
        words += [
            end.analysis for end in ends if end.analysis.pos != "VERB" and end.analysis.clitics[-1:] == ("copula",)
        ]
    words += [token.analysis for token in tokens[frame.last : frame.last + 1] if token.analysis.pos == "AUX"]
    return sum(word.negated for word in words) % 2 == 1


def _frame(text: str, tokens: Sequence[Token], frame: WordFrame, given: Span | None) -> Frame:
    """A `given` predicate is kept exactly, even where it is not whole words."""
    arguments = []
    for first, last, role, score, source in sorted(frame.arguments):
        span, root = _span(text, tokens, first, last)
        if given is None or span.end <= given.start or span.start >= given.end:
            arguments.append(Argument(role, *span, score, source, root))
    first, last = frame.first, frame.last
    if given is None and first and tokens[first - 1].joined and all(a.last != first for a in frame.arguments):
        first -= 1  # the joined noun has no role, so the word stays whole
    if given is None:
        predicate, root = _span(text, tokens, first, last)
    elif first < last and (found := _span(text, tokens, first, last))[0] == given:
        predicate, root = found
    else:
        predicate, root = given, None
    return Frame(predicate, tuple(arguments), negated=_negated(tokens, frame), root=root)


def _words(tokens: Sequence[Token], frames: Sequence[Frame]) -> tuple[Word, ...]:
    """The written words. One is divided only where a frame needs its noun and its verb apart."""
    if not any(token.joined for token in tokens):
        return tuple([token.word for token in tokens])
    edges = {frame.predicate.start for frame in frames} | {a.end for frame in frames for a in frame.arguments}
    words: list[Word] = []
    for index, token in enumerate(tokens):
        word = token.word
        if index and tokens[index - 1].joined and word.start not in edges:
            noun = words.pop()
            word = word._replace(text=noun.text + word.text, start=noun.start)
        words.append(word)
    return tuple(words)


class KarakaModel(Model):
    """A Malayalam labeller. Make one with `load_model`."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.analyser = Analyser(lexicon)

    def analyse(self, text: str) -> list[tuple[Word, Analysis]]:
        """The words of one sentence, after sandhi splitting, each with its root and features."""
        return [(token.word, token.analysis) for token in tag(self.analyser, Sentence(text))]

    @abstractmethod
    def _frames(self, sentences: Sequence[Sentence], parses: list[Parse]) -> list[list[WordFrame]]:
        """The frames of each sentence; where its predicates are given, one for each. It may amend `parses`."""

    @collector_paused()
    def label(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        if not sentences:
            return []
        given = [[frame.predicate for frame in s.frames] if s.predicates_given else [] for s in sentences]
        parses = [parse(tag(self.analyser, *pair)) for pair in zip(sentences, given, strict=True)]
        found = self._frames(sentences, parses)
        labelled = []
        for sentence, predicates, (tokens, _, _), word_frames in zip(sentences, given, parses, found, strict=True):
            frames = [_frame(sentence.text, tokens, *pair) for pair in zip_longest(word_frames, predicates)]
            labelled.append(replace(sentence, words=_words(tokens, frames), frames=tuple(frames)))
        return labelled
