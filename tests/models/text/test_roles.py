"""Arguments longer than the tagger's window, with a tagger that is sure of one argument after each predicate."""

import pytest
import torch

import srl_neural
from srl_neural.models.nn.crf import only_outside


@pytest.mark.parametrize(("words", "sure"), [(60, 9.0), (60, 0.1), (200, 9.0), (900, 9.0)])
def test_a_long_argument_is_neither_dropped_nor_cut(words, sure, monkeypatch):
    labeller = srl_neural.load(device="cpu", precision="float32")
    network = labeller.model.network
    count, role = len(network.roles), network.roles.index("Arg1")

    def tag(units, lengths, mask):
        scores = torch.full((*mask.shape, 1 + 2 * count), -20.0)
        scores[..., 0] = 0
        scores[:, 2, 1 + role], scores[:, 3:, 1 + count + role] = 9, sure
        return only_outside(scores, mask)

    monkeypatch.setattr(network.tagger, "forward", tag)
    sentence = labeller.label_sentence(words=["Ông", "nói", *["mưa"] * words], predicates=[(4, 7)])
    [argument] = sentence.frames[0].arguments
    assert (argument.role, argument.start, argument.end) == ("Arg1", 8, len(sentence.text))
    assert (argument.score < labeller.model.threshold) == (sure < 1)
