"""The Malayalam labeller: words, phrases, clauses and their roles."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from srl_neural.core.sentence import Argument, Frame, Sentence
from srl_neural.malayalam.analyser import Analyser
from srl_neural.malayalam.clauses import find_clauses
from srl_neural.malayalam.lexicon import Lexicon
from srl_neural.malayalam.phrases import chunk
from srl_neural.malayalam.tagger import tag


class KarakaModel:
    def __init__(self, lexicon: Lexicon) -> None:
        self.analyser = Analyser(lexicon)

    def label(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        return [self._label(sentence) for sentence in sentences]

    def _label(self, sentence: Sentence) -> Sentence:
        tokens = tag(self.analyser, sentence)
        sentence = replace(sentence, words=tuple(token.word for token in tokens))
        frames = []
        for clause in find_clauses(chunk(tokens), tokens):
            roles = sorted(clause.roles.items(), key=lambda item: item[0].first)
            arguments = tuple(Argument(role, *sentence.span(p.first, p.last), 0.7, "rule") for p, role in roles)
            frames.append(Frame(sentence.span(clause.verb.first, clause.verb.last), arguments))
        return replace(sentence, frames=tuple(frames))


def load_model(path: Path | None = None) -> KarakaModel:
    return KarakaModel(Lexicon(path))
