"""Choose the unlabelled sentences that a teacher labels for its student."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from srl_neural.core.files import read_lines
from srl_neural.core.normalise import text_key, unescape
from srl_neural.core.sentence import Sentence
from srl_neural.core.splitting import split_sentences
from srl_neural.core.tokens import tokenise
from srl_neural.corpora.folder import corpus_path
from srl_neural.corpora.treebank import HeldOut
from srl_neural.formats import tagged

_LENGTHS = range(4, 56)
_EMOJI = "😀😍😂😢👍❤🎉"
_UNSTOPPED = 0.1  # the share of sentences that lose their full stop, as typed ones often do
_WITH_EMOJI = 0.015
_WITH_ADDRESS = 0.003


def _prose(lines: Iterable[str]) -> Iterator[tuple[str, list[str]]]:
    """Whole sentences with their lower-case syllables. Of those that differ only in names and numbers, the first."""
    seen = set()
    for line in lines:
        for sentence in split_sentences(line) if len(line) > 15 and not set("{}=|\\") & set(line) else ():
            tokens = tokenise(sentence.text).texts
            plain = [token for token in tokens if token.islower()]
            whole = len(tokens) in _LENGTHS and tokens[-1][0] in '.!?"”' and len(plain) >= 0.55 * len(tokens)
            if whole and (skeleton := hash(tuple(plain))) not in seen:
                seen.add(skeleton)
                yield sentence.text, plain


def _like_treebank(lines: Iterable[str], treebank: Sequence[Sentence], rng: random.Random) -> list[str]:
    """Sentences in an order that favours the treebank's everyday words, with enough noise to keep every topic."""
    pool = list(_prose(lines))
    own = Counter(chain.from_iterable(plain for _, plain in pool))
    wanted = Counter(chain.from_iterable(sentence.text.split() for sentence in treebank))
    scale = wanted.total() / max(own.total(), 1)
    gain = {token: math.log((wanted[token] + 2) / (count * scale + 2)) for token, count in own.items()}
    pool.sort(key=lambda entry: rng.gauss(0, 0.25) - sum(map(gain.__getitem__, entry[1])) / len(entry[1]))
    return [text for text, _ in pool]


def _clauses(treebank: Sequence[Sentence]) -> Iterator[str]:
    """Inner clauses as sentences of their own: users type short sentences, which an encyclopaedia lacks."""
    for sentence in treebank:
        for node in islice(sentence.tree.nodes(), 1, None) if sentence.tree else ():
            subject = any(child.function == "SUB" and child.end > child.start for child in node.children)
            if node.category == "S" and subject and 3 <= node.end - node.start <= 12:
                text = sentence.span(node.start, node.end).text
                yield text[0].upper() + text[1:] + "."


def _older_release() -> Iterator[str]:
    path = corpus_path("treebank/vtb-tagged.txt")
    return (" ".join(unescape(word.text) for word in s.words) for s in tagged.read(read_lines(path), str(path)))


def _as_typed(text: str, rng: random.Random) -> str:
    if rng.random() < _UNSTOPPED:
        text = text.removesuffix(".").rstrip()
    if rng.random() < _WITH_EMOJI:
        at = rng.choice([len(text), len(text), *(i for i, character in enumerate(text) if character in ",.")])
        text = f"{text[:at]} {rng.choice(_EMOJI)}{text[at:]}"
    elif rng.random() < _WITH_ADDRESS:
        address = rng.choice(["tại https://example.com", "qua lienhe@example.com", "trên www.example.org"])
        text = f"{text.removesuffix('.')} {address}."
    return text


def choose_sentences(
    lines: Iterable[str], treebank: Sequence[Sentence], held_out: HeldOut, count: int, seed: int
) -> list[str]:
    """At most `count` sentences: the treebank's clauses, what only its older release has, and the best of `lines`."""
    rng = random.Random(seed)
    seen = {text_key(sentence.text) for sentence in treebank}
    chosen: list[str] = []
    for text in chain(_clauses(treebank), _older_release(), _like_treebank(lines, treebank, rng)):
        key = text_key(text)
        if key and key not in seen and not held_out.resembles(text):
            seen.add(key)
            chosen.append(_as_typed(text, rng))
            if len(chosen) == count:
                break
    return chosen
