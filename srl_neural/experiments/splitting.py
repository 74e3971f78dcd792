"""How many sentences come out whole when they are wrapped, stacked or run together, and what splitting costs."""

import random
import re
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from time import perf_counter
from typing import NamedTuple

from srl_neural.core.normalise import bare_letters
from srl_neural.core.sentence import Sentence
from srl_neural.core.splitting import split_sentences
from srl_neural.pipeline import Labeller, load

Split = Callable[[str], Iterable[Sentence]]

WIDTHS = (40, 72, 120)
_ORDERS = 5  # each layout is tried with the sentences in this many random orders
_STOPPED = re.compile(r"[.!?…][\"”’)]?\Z")


class Layout(NamedTuple):
    name: str
    texts: list[str]  # each is split by itself
    sentences: list[list[str]]  # of each text


def _paragraphs(sentences: Sequence[str]) -> Iterator[list[str]]:
    """Up to five sentences. One with no final stop, such as a headline, ends its paragraph."""
    paragraph: list[str] = []
    for sentence in sentences:
        paragraph.append(sentence)
        if len(paragraph) == 5 or not _STOPPED.search(sentence):
            yield paragraph
            paragraph = []
    if paragraph:
        yield paragraph


def _fill(paragraph: Sequence[str], width: int) -> str:
    return textwrap.fill(" ".join(paragraph), width, break_long_words=False, break_on_hyphens=False)


def _as_message(sentence: str, rng: random.Random) -> str:
    text = sentence.rstrip(".!?… ")
    return text[0].lower() + text[1:] if rng.random() < 1 / 3 else text


def layouts(sentences: Sequence[str], seed: int = 1) -> Iterator[Layout]:
    rng = random.Random(seed)
    orders = [rng.sample([" ".join(text.split()) for text in sentences], len(sentences)) for _ in range(_ORDERS)]
    paragraphs = [list(_paragraphs(order)) for order in orders]
    alone = [paragraph for own in paragraphs for paragraph in own]
    yield Layout("paragraphs, not wrapped", list(map(" ".join, alone)), alone)
    for width in WIDTHS:
        documents = ["\n\n".join(_fill(paragraph, width) for paragraph in own) for own in paragraphs]
        yield Layout(f"wrapped at {width}", documents, orders)
        yield Layout(f"wrapped at {width}, each paragraph alone", [_fill(own, width) for own in alone], alone)
    messages = [[_as_message(sentence, rng) for sentence in order] for order in orders]
    yield Layout("one a line, no stop", list(map("\n".join, messages)), messages)
    pairs = [own[at : at + 2] for own in messages for at in range(0, len(own), 2)]
    yield Layout("one a line, no stop, two lines alone", list(map("\n".join, pairs)), pairs)
    bare = [[bare_letters(message).lower() for message in own] for own in messages]
    yield Layout("one a line, no stop, no accents, lower case", list(map("\n".join, bare)), bare)


def _spans(sentences: Iterable[str]) -> set[tuple[int, int]]:
    """Each sentence's place, counted in characters other than spaces."""
    ends = list(accumulate(len("".join(sentence.split())) for sentence in sentences))
    return set(zip([0, *ends], ends, strict=False))


def share_whole(layout: Layout, split: Split) -> float:
    """The share of the sentences that come out neither cut nor joined to another."""
    correct = sum(
        len(_spans(gold) & _spans(sentence.text for sentence in split(text)))
        for text, gold in zip(layout.texts, layout.sentences, strict=True)
    )
    return correct / sum(map(len, layout.sentences))


def transcript_scores(sentences: Sequence[str], split: Split, seed: int = 1) -> tuple[float, float]:
    """The precision and recall of the cuts in all the sentences run together, in lower case with no punctuation."""
    spoken = [re.sub(r"[\W_]+", " ", text.lower()) for text in random.Random(seed).sample(sentences, len(sentences))]
    gold = {end for _, end in _spans(spoken)}
    predicted = {end for _, end in _spans(sentence.text for sentence in split(" ".join(spoken)))}
    return len(gold & predicted) / len(predicted), len(gold & predicted) / len(gold)


def _time_share(layout: Layout, labeller: Labeller) -> float:
    """The time of splitting over that of labelling the sentences, with both warm."""
    texts = layout.texts[: len(layout.texts) // _ORDERS]
    list(labeller.pipe(texts))
    start = perf_counter()
    sentences = [sentence for text in texts for sentence in split_sentences(text)]
    middle = perf_counter()
    list(labeller.label_sentences(sentences))
    return (middle - start) / (perf_counter() - middle)


def report(sentences: Sequence[str], *, timing: bool) -> Iterator[str]:
    """The lines of a Markdown table."""
    labeller = load(device="cpu") if timing else None
    yield "| layout | whole, % |" + " splitting time, % of labelling |" * timing
    yield "| --- | --- |" + " --- |" * timing
    for layout in layouts(sentences):
        cost = f" {100 * _time_share(layout, labeller):.1f} |" if labeller else ""
        yield f"| {layout.name} | {100 * share_whole(layout, split_sentences):.1f} |{cost}"
    precision, recall = transcript_scores(sentences, split_sentences)
    yield f"\nCuts in a transcript: precision {100 * precision:.0f}%, recall {100 * recall:.0f}%"
