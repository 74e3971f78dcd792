"""Running text into sentences. Rules find the places where one may end, and a classifier decides the doubtful ones."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise, tee
from typing import get_args

from srl_neural.core.errors import SrlError
from srl_neural.core.normalise import INVISIBLE
from srl_neural.core.sentence import Sentence
from srl_neural.core.splitting.classifier import Classifier, Doubt, load_classifier
from srl_neural.core.splitting.lines import LineBreaks, line_verdicts
from srl_neural.core.splitting.stops import stops
from srl_neural.core.splitting.transcripts import MIN_WORDS, cut_transcripts

__all__ = ["LineBreaks", "SentenceSplitter", "split_sentences"]

_MAX_BLOCK = 1_000_000  # characters held while no line ends a sentence
# A joiner after the last letter stays: in Malayalam it is part of the spelling.
_CONTENT = re.compile(rf"[^\s{INVISIBLE}](?:.*[^\s{INVISIBLE}])?[\u200c\u200d]*", re.DOTALL)


class SentenceSplitter:
    """Splits one language. With no `classifier`, layout decides line breaks, and no doubtful dot ends a sentence.

    `mask` replaces, character for character, the stops that end no sentence in that language.
    """

    def __init__(self, classifier: Classifier | None, mask: Callable[[str], str] = str) -> None:
        self.classifier, self.mask = classifier, mask

    def __call__(self, text: str | Iterable[str], line_breaks: LineBreaks = "auto") -> Iterator[Sentence]:
        if line_breaks not in get_args(LineBreaks):
            raise SrlError(f"unknown kind of line breaks {line_breaks!r}: use auto, end or wrap")
        pieces = [text] if isinstance(text, str) else text
        return self._sentences((line for piece in pieces for line in piece.splitlines(keepends=True)), line_breaks)

    def _ends(self, verdict: Doubt | bool) -> bool:
        if isinstance(verdict, bool):
            return verdict
        return self.classifier is not None and self.classifier.log_odds(verdict) > 0

    def _sentences(self, lines: Iterable[str], mode: LineBreaks) -> Iterator[Sentence]:
        """Gathers lines into blocks that no sentence crosses, and splits each as soon as it is complete."""
        block: list[str] = []
        start = end = 0
        lines, copies = tee(lines)
        verdicts = line_verdicts(map(self.mask, copies), mode, self.classifier is not None)
        for line, (before, finished) in zip(lines, verdicts, strict=True):
            if block and self._ends(before):
                yield from self._split("".join(block), start)
                block, start = [], end
            block.append(line)
            end += len(line)
            if finished:
                yield from self._split("".join(block), start)
                block, start = [], end
            elif end - start > _MAX_BLOCK:  # only the last sentence can go on, and not one too long to be labelled
                text = "".join(block)
                sentences = self._split(text, start)
                held = sentences.pop().offset if len(sentences) > 1 else end
                yield from sentences
                block, start = [text[held - start :]], held
        yield from self._split("".join(block), start)

    def _split(self, text: str, offset: int) -> list[Sentence]:
        cuts = [0, *[end for end, verdict in stops(self.mask(text)) if self._ends(verdict)], len(text)]
        if self.classifier and len(text) > 2 * MIN_WORDS:
            cuts = sorted([*cuts, *cut_transcripts(text, self.classifier)])
        contents = [_CONTENT.search(text, start, end) for start, end in pairwise(cuts)]
        return [Sentence(content[0], offset=offset + content.start()) for content in contents if content]


def split_sentences(text: str | Iterable[str], line_breaks: LineBreaks = "auto") -> Iterator[Sentence]:
    """Yield the sentences of Vietnamese text in its own characters, each with its `offset`.

    `text` is a string, or its lines with their line ends. They are read lazily, at most one ahead.
    """
    return SentenceSplitter(load_classifier())(text, line_breaks)
