import numpy as np
import pytest
import torch

from srl_neural.core.sentence import Sentence
from srl_neural.models.text.parser import MAX_WORDS, Parser, all_spans, best_splits


@pytest.mark.parametrize("seed", range(14))
def test_cky_agrees_with_brute_force(seed):
    length = 1 + seed % 7
    scores = np.random.default_rng(seed).random(length * (length + 1) // 2, np.float32)
    table = {(first, last - first + 1): s for first, last, s in zip(*all_spans(length), scores, strict=True)}
    splits = best_splits(scores, length)

    def totals(first, width, lefts):
        below = [
            a + b
            for k in lefts(first, width)
            for a in totals(first, k, lefts)
            for b in totals(first + k, width - k, lefts)
        ]
        return [table[first, width] + total for total in below or [0]]

    [chosen] = totals(0, length, lambda first, width: [splits[first, width]] if width > 1 else [])
    assert chosen == pytest.approx(max(totals(0, length, lambda first, width: range(1, width))))


def test_a_long_sentence_keeps_all_its_words_in_order():
    words = Sentence.from_words(f"w{index}" for index in range(2 * MAX_WORDS + 5)).words
    torch.manual_seed(0)
    with torch.inference_mode():
        [tree] = Parser(8, 8, ["S", "NP"]).parse(torch.randn(len(words), 8), [(0, words)])
    assert [(leaf.start, leaf.word) for leaf in tree.leaves()] == [(i, word.text) for i, word in enumerate(words)]
