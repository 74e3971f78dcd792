"""Sequence layers. Each maps (batch, length, size) to (batch, length, self.size), whatever the padding holds."""

from typing import Literal

import torch
from pydantic import Field, PositiveInt
from torch import Tensor, nn

from srl_neural.core.settings import Section


class LayerSettings(Section):
    type: Literal["bilstm", "transformer"] = "bilstm"
    size: int = Field(default=256, gt=0, multiple_of=8)
    layers: PositiveInt = 2
    dropout: float = Field(default=0.2, ge=0, lt=1)


class SharedDropout(nn.Module):
    """Drops the same features all along a sequence: it regularises better and draws far fewer random numbers."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate

    def forward(self, x: Tensor) -> Tensor:
        if not self.training or not self.rate:
            return x
        return x * nn.functional.dropout(x.new_ones(x.shape[0], 1, x.shape[2]), self.rate)


class BiLSTM(nn.Module):
    """Residual BiLSTM layers. Each row is reversed by index, since packed sequences miss the CPU's fast kernel."""

    def __init__(self, input_size: int, settings: LayerSettings) -> None:
        super().__init__()
        self.size = settings.size
        sizes = [input_size] + [self.size] * (settings.layers - 1)
        self.rightward = nn.ModuleList(nn.LSTM(size, self.size // 2) for size in sizes)
        self.leftward = nn.ModuleList(nn.LSTM(size, self.size // 2) for size in sizes)
        self.dropout = SharedDropout(settings.dropout)

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        if x.device.type == "cpu":
            return self._run(x.to(next(self.parameters()).dtype), lengths).to(x.dtype)  # see `lower_precision`
        # Under autocast cuDNN runs an LSTM in float16, whatever was asked for, and small gradients vanish.
        with torch.autocast(x.device.type, enabled=False):
            return self._run(x.float(), lengths)

    def _run(self, x: Tensor, lengths: Tensor) -> Tensor:
        batch, length, _ = x.shape
        steps = torch.arange(length, device=x.device)[:, None]
        mirrored = torch.where(steps < lengths, lengths - 1 - steps, steps)  # (length, batch)
        rows = (mirrored * batch + torch.arange(batch, device=x.device)).flatten()

        def reverse(y: Tensor) -> Tensor:
            return y.flatten(0, 1).index_select(0, rows).view_as(y)

        for depth, (rightward, leftward) in enumerate(zip(self.rightward, self.leftward, strict=True)):
            inputs = self.dropout(x).transpose(0, 1).contiguous()  # (length, batch, size)
            output = torch.cat([rightward(inputs)[0], reverse(leftward(reverse(inputs))[0])], -1).transpose(0, 1)
            x = x + output if depth else output
        dropped: Tensor = self.dropout(x)
        return dropped


class Transformer(nn.Module):
    """A convolution gives each unit its neighbours, which attention learns slowly from a small corpus."""

    def __init__(self, input_size: int, settings: LayerSettings) -> None:
        super().__init__()
        self.size = settings.size
        self.neighbours = nn.Linear(3 * input_size, self.size)
        self.layers = nn.ModuleList(
            nn.TransformerEncoderLayer(self.size, 4, 2 * self.size, 0.0, batch_first=True, norm_first=True)
            for _ in range(settings.layers)
        )
        self.norm = nn.LayerNorm(self.size)
        self.dropout = SharedDropout(settings.dropout)

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        padding = torch.arange(x.shape[1], device=x.device) >= lengths[:, None]
        x = nn.functional.pad(self.dropout(x).masked_fill(padding[..., None], 0), (0, 0, 1, 1))
        x = self.neighbours(torch.cat([x[:, :-2], x[:, 1:-1], x[:, 2:]], -1))
        for layer in self.layers:
            x = layer(self.dropout(x), src_key_padding_mask=padding)
        dropped: Tensor = self.dropout(self.norm(x))
        return dropped


def build_layers(input_size: int, settings: LayerSettings) -> BiLSTM | Transformer:
    return (BiLSTM if settings.type == "bilstm" else Transformer)(input_size, settings)
