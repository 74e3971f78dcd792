"""The words of the corpora, as a list for joining the syllables of other text."""

from collections import Counter

from srl_neural.core.files import read_lines
from srl_neural.core.normalise import normalise
from srl_neural.corpora.folder import corpus_path


def corpus_words() -> set[str]:
    """The PropBank's words, and those that the treebank has at least twice. No label or sentence is kept."""
    tagged = read_lines(corpus_path("treebank/vtb-tagged.txt"))
    counts = Counter(normalise(token.rpartition("/")[0]) for line in tagged for token in line.split())
    words = {word for word, count in counts.items() if count > 1}
    for path in corpus_path("propbank").glob("set_?.txt"):
        words.update(normalise(line.partition("\t")[0]) for line in read_lines(path) if "\t" in line)
    return words
