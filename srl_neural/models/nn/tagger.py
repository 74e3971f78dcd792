"""The tagger: the vectors of a predicate's units, be they constituents or words, into IOB2 scores."""

from torch import Tensor, nn
from torch.nn.functional import pad

from srl_neural.models.nn.crf import only_outside
from srl_neural.models.nn.layers import LayerSettings, build_layers

REACH = 80
"""A predicate's arguments are sought within this many units on each side, so a run-on costs linear time."""


class Tagger(nn.Module):
    def __init__(self, input_size: int, roles: int, settings: LayerSettings) -> None:
        super().__init__()
        self.layers = build_layers(input_size, settings)
        self.output = nn.Linear(self.layers.size, 1 + 2 * roles)

    def forward(self, units: Tensor, lengths: Tensor, mask: Tensor, output: nn.Linear | None = None) -> Tensor:
        """(predicates, length, tags) from (predicates, length, size). `mask` is the padding and the predicate."""
        count = len(units)
        if self.training and count > 48:  # the CPU compiles a kernel for each shape, so make the shapes few
            units, lengths = pad(units, (0, 0, 0, 0, 0, -count % 16)), pad(lengths, (0, -count % 16), value=1)
        return only_outside((output or self.output)(self.layers(units, lengths))[:count].float(), mask)
