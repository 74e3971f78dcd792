import pytest

from srl_neural.audit.corpus import build_corpus
from srl_neural.formats import tagged


@pytest.fixture(scope="session")
def corpus_of():
    """Build a corpus from `word/TAG` lines."""
    return lambda *lines: build_corpus(
        [("f", (next(tagged.read_tokens(["\n"] * n + [line], "f")) for n, line in enumerate(lines)))]
    )
