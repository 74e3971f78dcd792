from itertools import product

import numpy as np
import pytest
import torch

from srl_neural.core.iob import to_ranges, to_tags
from srl_neural.models.nn.crf import (
    UNKNOWN,
    _log_partition_by_halves,
    crf_loss,
    decode,
    log_partition,
    marginals,
    only_outside,
)

ROLES = 2
NAMES = ["O", "B-0", "B-1", "I-0", "I-1"]


def brute_force(scores):
    """Every well-formed tagging with its arguments and its probability."""
    paths = []
    for path in product(range(len(NAMES)), repeat=len(scores)):
        tags = [NAMES[tag] for tag in path]
        if to_tags(to_ranges(tags), len(tags)) == tags:
            paths.append((path, [(int(role), a, b) for role, a, b in to_ranges(tags)]))
    weights = torch.stack([scores[range(len(scores)), path].sum() for path, _ in paths]).double().softmax(0)
    return [(path, ranges, float(weight)) for (path, ranges), weight in zip(paths, weights, strict=True)]


def random_scores(seed):
    generator = torch.Generator().manual_seed(seed)
    scores = 3 * torch.randn(2, 1 + seed % 5, len(NAMES), generator=generator)
    return only_outside(scores, torch.rand(scores.shape[:2], generator=generator) < 0.2)


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("once", [(), (0,), (0, 1)])
def test_the_decoder_agrees_with_brute_force(seed, once):
    scores = random_scores(seed)
    found = list(zip(*decode(scores, once=once), strict=True))
    for row, own in enumerate(scores):
        paths = brute_force(own)
        allowed = [p for p in paths if all(sum(role == r for r, _, _ in p[1]) <= 1 for role in once)]
        best = max(allowed, key=lambda p: p[2])[1]
        assert [entry[1:4] for entry in found if entry[0] == row] == best
        wanted = [sum(weight for _, ranges, weight in paths if span in ranges) for span in best]
        assert [entry[4] for entry in found if entry[0] == row] == pytest.approx(wanted, abs=2e-4)


@pytest.mark.parametrize("seed", range(10))
def test_marginals_and_the_loss_agree_with_brute_force(seed):
    scores = random_scores(seed)[:1]
    paths = brute_force(scores[0])
    wanted = sum(weight * np.eye(len(NAMES))[list(path)] for path, _, weight in paths)
    assert marginals(scores)[0].numpy() == pytest.approx(wanted, abs=1e-4)

    gold = max(paths, key=lambda p: p[2])[0]
    either = sum(weight for path, _, weight in paths if path[1:] == gold[1:])
    assert float(crf_loss(scores, torch.tensor([[UNKNOWN, *gold[1:]]]))) == pytest.approx(-np.log(either), abs=1e-4)


@pytest.mark.parametrize("length", [1, 2, 7, 64, 161])
@pytest.mark.parametrize("spread", [1, 6])
def test_the_gpus_product_of_matrices_agrees_with_the_cpus_loop(length, spread):
    generator = torch.Generator().manual_seed(length)
    scores = spread * torch.randn(4, length, 11, generator=generator)
    scores = only_outside(scores, torch.rand(4, length, generator=generator) < 0.2).requires_grad_()
    with torch.autocast("cpu", torch.bfloat16):
        by_halves = _log_partition_by_halves(scores)
    assert torch.allclose(by_halves, log_partition(scores), rtol=1e-5, atol=1e-4)
    assert torch.allclose(torch.autograd.grad(by_halves.sum(), scores)[0], marginals(scores.detach()), atol=1e-4)


def test_the_product_of_matrices_survives_extreme_scores():
    """Tags over 40 below the best are floored, and the two algorithms floor them a little differently."""
    scores = (30 * torch.randn(4, 161, 11, generator=torch.Generator().manual_seed(0))).requires_grad_()
    by_halves = _log_partition_by_halves(scores)
    assert torch.allclose(by_halves, log_partition(scores), rtol=1e-3)
    assert torch.autograd.grad(by_halves.sum(), scores)[0].isfinite().all()
