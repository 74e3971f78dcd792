"""The processor time of the readers, the writers and the scorer, on the labelled treebank sentences."""

import io
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from srl_neural.corpora import whole_sentences
from srl_neural.corpora.labelled import load_corpus
from srl_neural.evaluation.scorer import score
from srl_neural.formats.reading import read_file
from srl_neural.render.writing import write_file

_READ_BACK = {"jsonl": "jsonl", "conll2005": "conll2005", "conllup": "conllu"}


def format_rates(copies: int) -> dict[str, int]:
    """Sentences for each second of processor time. A file is read as a stream, and loaded whole as `evaluate` does."""
    # A word a line cannot hold the few spans that end inside a word of the treebank.
    corpus = whole_sentences.load("train")
    sentences = [s for s in corpus if all(s.span(*s.word_range(span)).text == span.text for span in s.spans())] * copies
    rates = {}

    def measure(name: str, work: Callable[..., object], *arguments: object) -> None:
        start = time.process_time()
        work(*arguments)
        rates[name] = round(len(sentences) / (time.process_time() - start))

    texts = {"trees": "".join(f"{sentence.tree}\n" for sentence in sentences)}
    for form in (*_READ_BACK, "props", "iob"):
        measure(f"write {form}", write_file, sentences, stream := io.StringIO(), form)
        if form in _READ_BACK:
            texts[_READ_BACK[form]] = stream.getvalue()
    with TemporaryDirectory() as folder:
        for kind, text in texts.items():
            (path := Path(folder, kind)).write_text(text, "utf-8")
            measure(f"read {kind}", deque, read_file(path, kind), 0)
            measure(f"load {kind}", load_corpus, path, kind)
    measure("score", score, sentences, sentences)
    return rates
