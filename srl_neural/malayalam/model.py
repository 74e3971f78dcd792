"""The Malayalam labeller: the karaka rules first, then the fallback for what they leave open."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from srl_neural.core.errors import CheckpointError
from srl_neural.core.iob import to_ranges
from srl_neural.core.resources import shipped
from srl_neural.core.sentence import Argument, Frame, Sentence, Word
from srl_neural.malayalam.analyser import Analyser
from srl_neural.malayalam.analysis import Analysis
from srl_neural.malayalam.clauses import Clause, find_clauses
from srl_neural.malayalam.fallback import Fallback, word_features
from srl_neural.malayalam.lexicon import USER_FILES, Lexicon
from srl_neural.malayalam.phrases import chunk
from srl_neural.malayalam.tagger import Token, tag
from srl_neural.models.base import Model
from srl_neural.models.checkpoint import DESCRIPTION, WEIGHTS

# A rule has no probability of its own. This is about the rules' precision on the development sentences.
RULE_SCORE = 0.7


def _frame(sentence: Sentence, clause: Clause, tags: Iterator[tuple[str, float]]) -> Frame:
    """A clause's frame. `tags` yields the fallback's answer for each word of its open phrases."""
    arguments = [
        Argument(role, *sentence.span(phrase.first, phrase.last), RULE_SCORE, "rule")
        for phrase, role in clause.roles.items()
    ]
    for phrase in clause.open_phrases():
        answers = [next(tags) for _ in range(phrase.first, phrase.last)]
        for role, first, last in to_ranges([name for name, _ in answers]):
            score = min(probability for _, probability in answers[first:last])
            arguments.append(Argument(role, *sentence.span(phrase.first + first, phrase.first + last), score, "model"))
    arguments.sort(key=lambda argument: argument.start)
    return Frame(sentence.span(clause.verb.first, clause.verb.last), tuple(arguments))


def _for_given(given: Sequence[Frame], found: Sequence[Frame]) -> Iterator[Frame]:
    """The user's predicates, each with the arguments of the last verb that it overlaps."""
    by_offset = {offset: frame for frame in found for offset in range(frame.predicate.start, frame.predicate.end)}
    for frame in given:
        _, start, end = frame.predicate
        twin = next((by_offset[offset] for offset in reversed(range(start, end)) if offset in by_offset), None)
        arguments = twin.arguments if twin else ()
        yield Frame(frame.predicate, tuple(a for a in arguments if a.end <= start or a.start >= end))


class KarakaModel(Model):
    def __init__(self, lexicon: Lexicon, fallback: Fallback) -> None:
        self.analyser, self.fallback = Analyser(lexicon), fallback

    def analyse(self, text: str) -> list[tuple[Word, Analysis]]:
        """The words of one sentence, after sandhi splitting, each with its root and features."""
        return [(token.word, token.analysis) for token in tag(self.analyser, Sentence(text))]

    def label(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        parses = [self._parse(sentence) for sentence in sentences]
        rows = [
            word_features(tokens, phrase, index)
            for tokens, clauses in parses
            for clause in clauses
            for phrase in clause.open_phrases()
            for index in range(phrase.first, phrase.last)
        ]
        tags = iter(self.fallback.tag(rows))
        labelled = []
        for given, (tokens, clauses) in zip(sentences, parses, strict=True):
            sentence = replace(given, words=tuple([token.word for token in tokens]))
            frames = [_frame(sentence, clause, tags) for clause in clauses]
            labelled.append(
                replace(sentence, frames=tuple(_for_given(given.frames, frames) if given.predicates_given else frames))
            )
        return labelled

    def _parse(self, sentence: Sentence) -> tuple[list[Token], list[Clause]]:
        verbs = [frame.predicate for frame in sentence.frames] if sentence.predicates_given else []
        tokens = tag(self.analyser, sentence, verbs)
        return tokens, find_clauses(chunk(tokens), tokens)

    def save(self, folder: Path) -> None:
        self.fallback.save(folder)


def load_model(path: Path | None = None) -> KarakaModel:
    """The shipped labeller, or with `path` one that takes the word classes and the fallback that this folder has."""
    trained = path is not None and any((path / name).exists() for name in (DESCRIPTION, WEIGHTS))
    if path is not None and not trained and not any((path / name).exists() for name in USER_FILES):
        raise CheckpointError(
            f"{path}: not a Malayalam model folder: it has none of {', '.join((DESCRIPTION, *USER_FILES))}"
        )
    return KarakaModel(Lexicon(path), Fallback.load(path if path and trained else shipped("checkpoints") / "malayalam"))
