"""A CRF over IOB2 tags whose only transitions are the scheme's own, so no ill-formed sequence has any probability.

Scores are (batch, length, 1 + 2 * roles): `O`, then `B-` of each role, then `I-` of each role. Padding and the
predicate are units that can only be `O` (see `only_outside`), so nothing here needs lengths.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from srl_neural.models.viterbi import viterbi as viterbi

IMPOSSIBLE = -1e4
UNKNOWN = -1  # in gold tags, a unit that may have any tag
_TINY = 1e-30
_MAX_MATRIX_CELLS = 1 << 27  # 512 MB; in a larger batch each step of the loop has work enough


class Decoded(NamedTuple):
    """One entry for each argument, by row and then left to right."""

    row: list[int]
    role: list[int]
    first: list[int]
    last: list[int]  # exclusive
    probability: list[float]


def tag_ids(ranges: Iterable[tuple[int, int, int]], length: int, roles: int) -> NDArray[np.int64]:
    """The tags of (role, first, last) ranges. A range that is empty or overlaps an earlier one has no tags."""
    tags = np.zeros(length, np.int64)
    for role, first, last in ranges:
        if first < last and not tags[first:last].any():
            tags[first:last] = 1 + roles + role
            tags[first] = 1 + role
    return tags


def only_outside(scores: Tensor, where: Tensor) -> Tensor:
    forced = scores.new_full(scores.shape[-1:], IMPOSSIBLE)
    forced[0] = 0
    return torch.where(where[..., None], forced, scores)


def _weights(scores: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """The exponentiated scores of O, B and I, (length, batch, tags), and each unit's log scale, (batch, length)."""
    roles = scores.shape[-1] // 2
    shift = scores.detach().amax(-1, keepdim=True)
    # The floor keeps the products out of the denormal range, where the processor crawls.
    weights = (scores - shift).clamp(min=-40).exp().transpose(0, 1)
    outside, begin, inside = weights.split([1, roles, roles], -1)
    return outside, begin, inside, shift[..., 0]


def _prefix_totals(scores: Tensor) -> Tensor:
    """(batch, length + 1): the log of the summed weight of all well-formed taggings of the first k units."""
    outside, begin, inside, shift = _weights(scores)
    open_share = torch.zeros_like(begin[0])  # of the weight so far, the share that ends inside each role
    totals = []
    for o, b, i in zip(outside, begin, inside, strict=True):
        open_weight = torch.addcmul(b, open_share, i)
        total = open_weight.sum(-1, keepdim=True) + o
        open_share = open_weight / total + 1e-18
        totals.append(total)
    return torch.nn.functional.pad((torch.cat(totals, 1).log() + shift).double().cumsum(1), (1, 0))


def _suffix_totals(scores: Tensor) -> Tensor:
    """(batch, length + 1): the same for the units from k on, with no `I-` at k."""
    outside, begin, inside, shift = _weights(scores)
    onward = torch.ones_like(begin[0])  # the weight of what follows an open role, relative to a closed one
    totals = []
    for step in reversed(range(len(begin))):
        total = (begin[step] * onward).sum(-1, keepdim=True) + outside[step]
        onward = (inside[step] * onward / total + 1).clamp(max=1 / _TINY)
        totals.append(total)
    return torch.nn.functional.pad((torch.cat(totals, 1).log() + shift.flip(1)).double().cumsum(1), (1, 0)).flip(1)


def _log_partition_by_halves(scores: Tensor) -> Tensor:
    """The forward algorithm as a product of transition matrices, multiplied in pairs in log2(length) rounds.

    The state is a row vector: the weight of all taggings so far, then of those that end inside each role.
    """
    outside, begin, inside, shift = _weights(scores)
    from_any = torch.cat([outside + begin.sum(-1, keepdim=True), begin], -1)
    from_role = torch.cat([inside[..., None], inside.diag_embed()], -1)
    matrices = torch.cat([from_any[..., None, :], from_role], -2)  # (length, batch, 1 + roles, 1 + roles)
    total = shift.sum(1)
    with torch.autocast(scores.device.type, enabled=False):
        while len(matrices) > 1:
            # Given the floor in `_weights`, no entry exceeds the first by more than e^40, so products fit float32.
            scale = matrices[..., :1, :1].detach()
            matrices, total = matrices / scale, total + scale.log().sum(0).flatten()
            paired = len(matrices) // 2 * 2
            matrices = torch.cat([matrices[:paired:2] @ matrices[1:paired:2], matrices[paired:]])
    return total + matrices[0, :, 0, 0].log()


def log_partition(scores: Tensor) -> Tensor:
    """(batch,). A CPU is bound by arithmetic and takes a step for each unit; a GPU is bound by the number of steps."""
    batch, length, tags = scores.shape
    if scores.is_cpu or (scores.is_cuda and batch * length * (1 + tags // 2) ** 2 > _MAX_MATRIX_CELLS):
        return _prefix_totals(scores)[:, -1].float()
    return _log_partition_by_halves(scores)


def marginals(scores: Tensor) -> Tensor:
    """The probability of each tag at each unit."""
    with torch.inference_mode(False), torch.enable_grad():
        scores = scores.clone().requires_grad_()
        return torch.autograd.grad(log_partition(scores).sum(), scores)[0]


def crf_loss(scores: Tensor, tags: Tensor) -> Tensor:
    """(batch,): minus the log probability of `tags` (batch, length), summed over whatever the UNKNOWN ones may be."""
    ruled_out = (tags[..., None] != torch.arange(scores.shape[-1], device=tags.device)) & (tags[..., None] != UNKNOWN)
    both = log_partition(torch.cat([scores, scores.masked_fill(ruled_out, IMPOSSIBLE)]))
    return both[: len(scores)] - both[len(scores) :]


def decode(scores: Tensor, *, once: Sequence[int] = ()) -> Decoded:
    """The arguments of the best tagging, each with the probability of its role and both edges together."""
    scores = scores.cpu()  # one copy, where a GPU would launch several small kernels for each unit
    prefix, suffix, table = _prefix_totals(scores).numpy(), _suffix_totals(scores).numpy(), scores.numpy()
    roles = table.shape[-1] // 2
    path = viterbi(table, once)
    row, first = np.nonzero((path > 0) & (path <= roles))
    continued = np.pad(path[:, 1:] > roles, ((0, 0), (0, 1)))
    last = np.nonzero((path > 0) & ~continued)[1] + 1
    along = np.pad(np.take_along_axis(table, path[..., None], -1)[..., 0].cumsum(1, np.float64), ((0, 0), (1, 0)))
    inside = along[row, last] - along[row, first]
    probability = np.exp(prefix[row, first] + inside + suffix[row, last] - suffix[row, 0]).clip(max=1)
    columns = (row, path[row, first] - 1, first, last, probability.round(4))
    return Decoded(*(column.tolist() for column in columns))
