"""Train skip-gram vectors on any text, and group them with a Gaussian mixture."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray

from srl_neural.core.errors import SrlError
from srl_neural.core.files import read_lines
from srl_neural.corpora.raw_text import plain_paragraphs
from srl_neural.syntax.clusters import CLUSTERS, DIMENSIONS, WordClusters
from srl_neural.training.word_joining import Collocations, Lexicon, tokens

_WINDOW = 3  # a narrow window groups words by grammar more than by topic, which suits role labelling
_MIN_COUNT = 2
_FITTED_WORDS = 8000  # the rarer ones are mostly names, which would take most of the clusters


def _write_words(path: Path, lines: Iterable[Iterable[str]]) -> Counter[str]:
    """Write lines of words as gensim reads them, with `_` inside a word, and count the words."""
    counts: Counter[str] = Counter()
    with path.open("w", encoding="utf-8") as file:
        for line in lines:
            if words := [word.replace(" ", "_") for word in line]:
                counts.update(words)
                print(" ".join(words), file=file)
    return counts


def _unit(vectors: NDArray[Any]) -> NDArray[Any]:
    """A vector's length mostly reflects its word's frequency, so only its direction is kept."""
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))


def group(vectors: NDArray[np.float16], seed: int) -> NDArray[np.uint8]:
    """The cluster of each vector, given with the commonest word first."""
    from sklearn.mixture import GaussianMixture

    # All vectors share a direction, along which the common words would fall into one cluster.
    points = _unit(vectors - vectors[:_FITTED_WORDS].mean(axis=0, dtype=np.float64))
    mixture = GaussianMixture(CLUSTERS, covariance_type="diag", random_state=seed).fit(points[:_FITTED_WORDS])
    return np.asarray(mixture.predict(points), dtype=np.uint8)


def train_clusters(
    texts: Sequence[Path],
    *,
    lexicon: Iterable[str] = (),
    max_words: int = 32_000,
    epochs: int = 5,
    seed: int = 1,
    encoding: str = "utf-8",
    report: Callable[[str], object] = lambda step: None,
) -> WordClusters:
    """Train on text files, plain or `.xz`. One thread runs the skip-gram model, so that a seed fixes the result.

    The words of `lexicon` are joined wherever their syllables meet, and come first to the `max_words` places.
    """
    from gensim.models import Word2Vec

    listed = Lexicon(lexicon)
    with TemporaryDirectory() as name:
        scratch = Path(name)
        half_joined, joined = scratch / "listed.txt", scratch / "words.txt"
        report("Joining syllables into words")
        lines = (line for path in texts for line in plain_paragraphs([path], encoding))
        _write_words(half_joined, (listed.join(tokens(line)) for line in lines))
        collocations = Collocations(map(str.split, read_lines(half_joined)))
        counts = _write_words(joined, (collocations.join(line.split()) for line in read_lines(half_joined)))

        common = [word for word, count in counts.most_common() if count >= _MIN_COUNT]
        kept = set(sorted(common, key=lambda word: word.replace("_", " ") not in listed.words)[:max_words])
        words = [word for word in common if word in kept]
        if len(words) < CLUSTERS:
            raise SrlError(f"too little text: {CLUSTERS} clusters need as many repeated words, not {len(words)}")

        report(f"Training vectors for {len(words):,} words on {counts.total():,} tokens")
        model = Word2Vec(vector_size=DIMENSIONS, sg=1, window=_WINDOW, min_count=1, workers=1, seed=seed)
        model.build_vocab_from_freq({word: counts[word] for word in words})
        model.train(corpus_file=str(joined), total_words=counts.total(), epochs=epochs)

    report(f"Fitting a mixture of {CLUSTERS} Gaussians")
    vectors = _unit(model.wv[words]).astype(np.float16)
    return WordClusters([word.replace("_", " ").strip() or word for word in words], vectors, group(vectors, seed))
