"""How many gold arguments a labeller could find at best, given its candidates."""

from collections.abc import Iterable

from srl_neural.core.sentence import Sentence
from srl_neural.evaluation.scores import Counts, total
from srl_neural.syntax.constituents import constituents


def recall_ceilings(sentences: Iterable[Sentence]) -> dict[str, float]:
    """The percentage of arguments that are one constituent of Algorithm 1, and that are a run of whole ones."""
    single, runs = [], []
    for sentence in sentences:
        for frame in sentence.frames:
            nodes = constituents(sentence.tree, *sentence.word_range(frame.predicate)) if sentence.tree else []
            spans = {(node.start, node.end) for node in nodes}
            starts, ends = {node.start for node in nodes}, {node.end for node in nodes}
            for first, last in map(sentence.word_range, frame.arguments):
                single.append(Counts((first, last) in spans, 0, 1))
                runs.append(Counts(first in starts and last in ends, 0, 1))
    return {"constituents": round(total(single).recall, 2), "runs": round(total(runs).recall, 2)}
