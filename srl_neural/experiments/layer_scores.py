"""Score the layers under the roles: word segmentation, POS and phrases."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from itertools import accumulate

from srl_neural.core.labels import PUNCT
from srl_neural.core.sentence import Sentence
from srl_neural.evaluation.scores import Counts, total


def _compare(
    gold: Sequence[Sentence], system: Sequence[Sentence], items: Callable[[Sentence, Sentence], list[Hashable]]
) -> Counts:
    pairs = (
        (Counter(items(wanted, wanted)), Counter(items(given, wanted)))
        for wanted, given in zip(gold, system, strict=True)
    )
    return total(Counts((wanted & given).total(), given.total(), wanted.total()) for wanted, given in pairs)


def segmentation(gold: Sequence[Sentence], system: Sequence[Sentence]) -> Counts:
    return _compare(gold, system, lambda sentence, _: [(word.start, word.end) for word in sentence.words])


def word_tags(gold: Sequence[Sentence], system: Sequence[Sentence]) -> Counts:
    """A word is right when its edges and its tag are. On the gold words, this F1 is the accuracy."""
    return _compare(gold, system, lambda sentence, _: [(word.start, word.end, word.pos) for word in sentence.words])


def brackets(gold: Sequence[Sentence], system: Sequence[Sentence], *, functions: bool = False) -> Counts:
    """Labelled brackets by their characters, so that the words may differ. Punctuation and traces take no room."""

    def phrases(sentence: Sentence, wanted: Sentence) -> list[Hashable]:
        counted = [False] * len(wanted.text)
        for word in wanted.words:
            counted[word.start : word.end] = [word.pos != PUNCT] * (word.end - word.start)
        place = [0, *accumulate(counted)]
        return [
            (node.category, functions and node.function, place[span.start], place[span.end])
            for node in (sentence.tree.nodes() if sentence.tree else ())
            if node.children and node.end > node.start and (span := sentence.span(node.start, node.end))
        ]

    return _compare(gold, system, phrases)
