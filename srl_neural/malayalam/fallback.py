"""Stored models of the kind `karaka`: an SVM gives IOB tags to the words that the rules leave open."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from srl_neural.core.iob import to_ranges
from srl_neural.malayalam.clauses import Clause
from srl_neural.malayalam.lexicon import Lexicon
from srl_neural.malayalam.model import WordArgument
from srl_neural.malayalam.phrases import Phrase
from srl_neural.malayalam.rules import RuleModel
from srl_neural.malayalam.tagger import Token
from srl_neural.models.checkpoint import Checkpoint, write_checkpoint
from srl_neural.models.linear.classifier import LinearClassifier

KIND = "karaka"


def _word_features(tokens: Sequence[Token], phrase: Phrase, index: int) -> list[str]:
    """The word and POS in a window, as in the paper, and the phrase's head, which shows a postposition from afar."""
    word, head = tokens[index].analysis, phrase.head
    place = "B" if index == phrase.first else "I"
    cue = head.postposition or head.root
    marks = "+".join(head.clitics)
    features = [
        f"root={word.root}",
        f"pos={tokens[index].word.pos}",
        f"{place} cue={cue}",
        f"{place} head={head.pos} {head.case} {marks} {head.postposition is None}",
    ]
    if head.postposition is None:
        features += [f"{place} end={cue[-3:]} {marks}", f"{place} longer end={cue[-5:]} {marks}"]
        features += [f"{place} class={name} {marks}" for name in sorted(head.classes)]
    if index:
        features.append(f"previous={tokens[index - 1].word.pos}")
    if index + 1 < len(tokens):
        features.append(f"next={tokens[index + 1].word.pos}")
    return features


class FallbackModel(RuleModel):
    def __init__(self, lexicon: Lexicon, precision: Mapping[str, float], classifier: LinearClassifier) -> None:
        super().__init__(lexicon, precision)
        self.classifier = classifier

    def _arguments(self, tokens: Sequence[Token], clause: Clause) -> list[WordArgument]:
        arguments = super()._arguments(tokens, clause)
        for phrase in clause.phrases:
            if phrase not in clause.roles:
                rows = [_word_features(tokens, phrase, index) for index in range(phrase.first, phrase.last)]
                probabilities = self.classifier.probabilities(rows)  # (words, tags)
                for role, first, last in to_ranges([self.classifier.labels[n] for n in probabilities.argmax(axis=1)]):
                    score = float(probabilities[first:last].max(axis=1).min())
                    arguments.append(WordArgument(phrase.first + first, phrase.first + last, role, score, "model"))
        return arguments

    def save(self, folder: Path) -> None:
        write_checkpoint(folder, Checkpoint(KIND, *self.classifier.pack("chunker")))
