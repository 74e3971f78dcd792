from itertools import product

import numpy as np
import pytest

from srl_neural.models.viterbi import best_labels, core_roles


def test_core_roles_are_the_numbered_ones():
    assert core_roles(["", "Arg0", "ArgM-TMP", "A1", "C-Arg1", "Agent"]) == [1, 3]


@pytest.mark.parametrize("seed", range(30))
def test_inference_agrees_with_brute_force(seed):
    rng = np.random.default_rng(seed)
    core = [1, 2, 4]
    scores = rng.normal(size=(rng.integers(0, 6), 5)) + np.isin(range(5), core)
    allowed = (c for c in product(range(5), repeat=len(scores)) if all(c.count(role) < 2 for role in core))
    best = max(allowed, key=lambda columns: sum(row[c] for row, c in zip(scores, columns, strict=True)))
    assert best_labels(scores, [column - 1 for column in core]) == list(best)
