from itertools import combinations, pairwise

import numpy as np
import pytest

from srl_neural.malayalam.span_crf import Lattice, marginals


@pytest.mark.parametrize("seed", range(5))
def test_marginals_agree_with_brute_force(seed):
    rng = np.random.default_rng(seed)
    position = np.array([0, 1, 2, 3, 0, 0, 1, 2])  # sequences of 3, 0 and 2 words
    spans = [(0, 0), (0, 1), (0, 2), (1, 1), (1, 2), (2, 2), (5, 5), (5, 6)]
    label_scores, span_scores = rng.normal(size=(8, 2)), rng.normal(size=len(spans))
    first, last = np.array(spans).T
    found = marginals(Lattice(position, first, last, None, None, None, None, []), label_scores, span_scores)

    weights = np.exp(span_scores) * np.exp(label_scores).sum(axis=1)[last]
    masses, partition = np.zeros(len(spans)), 0
    for size in range(len(spans) + 1):
        for chosen in map(list, combinations(range(len(spans)), size)):
            if all(last[a] < first[b] for a, b in pairwise(chosen)):
                masses[chosen] += weights[chosen].prod()
                partition += weights[chosen].prod()
    assert found.spans == pytest.approx(masses / partition)
    assert found.log_partition == pytest.approx(np.log(partition))
