"""The fallback: an SVM that gives IOB role tags to the words that the karaka rules leave open."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

from srl_neural.core.errors import CheckpointError
from srl_neural.malayalam.phrases import Phrase
from srl_neural.malayalam.tagger import Token
from srl_neural.models.checkpoint import Checkpoint, read_checkpoint, write_checkpoint
from srl_neural.models.linear.classifier import LinearClassifier, Rows

KIND = "karaka"


def word_features(tokens: Sequence[Token], phrase: Phrase, index: int) -> list[str]:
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


class Fallback:
    def __init__(self, classifier: LinearClassifier) -> None:
        self.classifier = classifier

    def tag(self, rows: Rows) -> list[tuple[str, float]]:
        """The likeliest tag of each word, with its probability."""
        if not rows:
            return []
        probabilities = self.classifier.probabilities(rows)
        tags = [self.classifier.labels[best] for best in probabilities.argmax(axis=1).tolist()]
        return list(zip(tags, probabilities.max(axis=1).tolist(), strict=True))

    def save(self, folder: Path) -> None:
        write_checkpoint(folder, Checkpoint(KIND, *self.classifier.pack("chunker")))

    @classmethod
    def load(cls, folder: Path) -> Self:
        kind, settings, arrays = read_checkpoint(folder)
        if kind != KIND:
            raise CheckpointError(f"{folder}: holds {kind!r}, which is not a Malayalam labeller")
        return cls(LinearClassifier.unpack("chunker", settings, arrays))
