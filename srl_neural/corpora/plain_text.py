"""The unlabelled sentences that a teacher labels for its student: text of every kind, and none that is held out."""

import heapq
import math
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, count, islice

from srl_neural.core.files import read_lines
from srl_neural.core.normalise import text_key, unescape
from srl_neural.core.sentence import Argument, Sentence
from srl_neural.core.splitting import split_sentences
from srl_neural.core.tokens import tokenise
from srl_neural.corpora.folder import corpus_path
from srl_neural.corpora.raw_text import source_paragraphs
from srl_neural.corpora.text_corpus import TextCorpus
from srl_neural.formats import tagged

_LENGTHS = range(3, 72)  # tokens
_NOT_PROSE = re.compile(r"[{}=|\\$]")
_LONGEST = 400  # characters of a recombined sentence
# How often each kind is drawn, while it lasts.
_SHARES = {"wikipedia": 8, "recombined": 6, "law": 2, "conversation": 3, "treebank": 2, "news": 3, "reviews": 3,
           "technical": 1}  # fmt: skip
# The kinds of labelled text to recombine: those with little unlabelled text of their own.
_RECOMBINED = {"news": 4, "reviews": 4, "chat": 2, "conversation": 1, "reports": 1}


def _prose(paragraphs: Iterable[str]) -> Iterator[tuple[str, list[str]]]:
    """Vietnamese sentences with their lower-case syllables. Of those alike but for names and numbers, the first."""
    seen = set()
    for paragraph in paragraphs:
        if paragraph.isascii() or _NOT_PROSE.search(paragraph):
            continue
        for sentence in split_sentences(paragraph):
            tokens = tokenise(sentence.text).texts
            plain = [token for token in tokens if token.islower()]
            usable = len(tokens) in _LENGTHS and len(plain) >= 0.5 * len(tokens) and not sentence.text.isascii()
            if usable and (key := hash(tuple(plain))) not in seen:
                seen.add(key)
                yield sentence.text, plain


def _most_alike_first(lines: Iterable[str], sample: Iterable[Sentence], rng: random.Random) -> list[str]:
    """Whole sentences in an order that favours the words of `sample`, with enough noise to keep every topic."""
    pool = [entry for entry in _prose(lines) if entry[0][-1] in '.!?"”']
    available = Counter(chain.from_iterable(plain for _, plain in pool))
    target = Counter(chain.from_iterable(sentence.text.split() for sentence in sample))
    scale = target.total() / max(available.total(), 1)
    gain = {token: math.log((target[token] + 2) / (number * scale + 2)) for token, number in available.items()}
    pool.sort(key=lambda entry: rng.gauss(0, 0.2) - sum(map(gain.__getitem__, entry[1])) / len(entry[1]))
    return [text for text, _ in pool]


def _treebank_text(trees: Sequence[Sentence]) -> Iterator[str]:
    """The sentences of the treebank's older release, and then the newer one's inner clauses as short sentences."""
    path = corpus_path("treebank/vtb-tagged.txt")
    for sentence in tagged.read(read_lines(path), str(path)):
        yield " ".join(unescape(word.text) for word in sentence.words)
    for sentence in trees:
        for node in islice(sentence.tree.nodes(), 1, None) if sentence.tree else ():
            subject = any(child.function == "SUB" and child.end > child.start for child in node.children)
            if node.category == "S" and subject and 3 <= node.end - node.start <= 12:
                text = sentence.span(node.start, node.end).text
                yield text[0].upper() + text[1:] + "."


def recombined(kinds: Mapping[str, Sequence[Sentence]], rng: random.Random) -> Iterator[str]:
    """Labelled sentences with arguments swapped for others of the same role, a few times for each sentence.

    A core argument other than the subject is swapped only for one of the same verb, so that the sentence still reads.
    """

    def slot(verb: str, argument: Argument) -> tuple[str, str]:
        return argument.role, verb.lower() if argument.role in ("Arg1", "Arg2") else ""

    fillers: dict[tuple[str, str], list[str]] = {}
    for frame in (frame for sentences in kinds.values() for sentence in sentences for frame in sentence.frames):
        for argument in frame.arguments:
            text = argument.text
            if argument.start == 0 and text[1:2].islower() and not text.partition(" ")[2][:1].isupper():
                text = text[0].lower() + text[1:]
            fillers.setdefault(slot(frame.predicate.text, argument), []).append(text)
    weights = {kind: weight for kind, weight in _RECOMBINED.items() if kinds.get(kind)}
    for kind in rng.choices(list(weights), list(weights.values()), k=12 * sum(len(kinds[kind]) for kind in weights)):
        sentence = rng.choice(kinds[kind])
        places = [(a, slot(frame.predicate.text, a)) for frame in sentence.frames for a in frame.arguments]
        chosen = sorted(rng.sample(places, (len(places) + 1) // 2), key=lambda place: -place[0].start)
        text, limit = sentence.text, len(sentence.text)
        for argument, key in chosen:  # from the right, so that the offsets still hold
            if argument.end <= limit:
                text, limit = text[: argument.start] + rng.choice(fillers[key]) + text[argument.end :], argument.start
        if len(text) <= _LONGEST:
            yield text[0].upper() + text[1:] if sentence.text[0].isupper() else text


def unlabelled_sentences(lines: Iterable[str], corpus: TextCorpus, seed: int) -> Iterator[str]:
    """The open text's sources, the treebank, recombined sentences and `lines`, mixed so that any start has them all."""
    trees = [*corpus.labelled, *corpus.unlabelled]
    labelled = [*corpus.labelled, *chain.from_iterable(corpus.open_text.values())]
    seen = {text_key(sentence.text) for sentence in [*trees, *labelled]}

    def texts(kind: str) -> Iterable[str]:
        rng = random.Random(f"{seed} {kind}")
        if kind == "recombined":
            return recombined(corpus.open_text, rng)
        if kind == "treebank":
            return _treebank_text(trees)
        # The splitter may cut a held-out sentence into parts too short to recognise, so its whole paragraph goes.
        paragraphs = (paragraph for paragraph in source_paragraphs(kind) if paragraph not in corpus.held_out)
        if kind == "wikipedia":
            return _most_alike_first(chain(paragraphs, lines), labelled, rng)
        found = [text for text, _ in _prose(paragraphs)]
        return rng.sample(found, len(found))

    def unseen(text: str) -> bool:
        key = text_key(text)
        if not key or key in seen or corpus.held_out.resembles(text):
            return False
        seen.add(key)
        return True

    streams = [zip(count(0, 1 / share), filter(unseen, texts(kind))) for kind, share in _SHARES.items()]
    return (text for _, text in heapq.merge(*streams))
