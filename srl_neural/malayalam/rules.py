"""The karaka rules alone, as the paper's baseline."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from srl_neural.core.sentence import Sentence
from srl_neural.malayalam.clauses import Clause, Parse
from srl_neural.malayalam.lexicon import Lexicon
from srl_neural.malayalam.model import KarakaModel, WordArgument, WordFrame, word_ranges
from srl_neural.malayalam.tagger import Token
from srl_neural.models.checkpoint import Checkpoint, write_checkpoint

KIND = "karaka-rules"


class RuleModel(KarakaModel):
    """An argument's score is the rules' `precision` for its role."""

    def __init__(self, lexicon: Lexicon, precision: Mapping[str, float]) -> None:
        super().__init__(lexicon)
        self.precision = precision

    def _arguments(self, tokens: Sequence[Token], clause: Clause) -> list[WordArgument]:
        return [WordArgument(p.first, p.last, role, self.precision[role], "rule") for p, role in clause.roles.items()]

    def _frames(self, sentences: Sequence[Sentence], parses: list[Parse]) -> list[list[WordFrame]]:
        frames: list[list[WordFrame]] = []
        for sentence, parse in zip(sentences, parses, strict=True):
            if sentence.predicates_given:
                verbs = word_ranges(parse.tokens, [frame.predicate for frame in sentence.frames])
            else:
                verbs = [(clause.verb.first, clause.verb.last) for clause in parse.clauses]
            frames.append([])
            for verb in verbs:
                clause = parse.clause_of(*verb)
                frames[-1].append(WordFrame(*verb, self._arguments(parse.tokens, clause) if clause else []))
        return frames

    def save(self, folder: Path) -> None:
        write_checkpoint(folder, Checkpoint(KIND, {"precision": dict(self.precision)}, {}))
