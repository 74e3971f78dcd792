"""A network's weights to and from a checkpoint's arrays."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import torch
from numpy.typing import NDArray
from torch import nn

from srl_neural.models.encoders.base import Encoder
from srl_neural.models.encoders.syllables import SyllableEncoder
from srl_neural.models.nn.layers import BiLSTM

Network = TypeVar("Network", bound=nn.Module)


def to_arrays(network: nn.Module, prefix: str) -> dict[str, NDArray[Any]]:
    """Weights are stored in float16, which halves the files and is still finer than bfloat16."""
    return {
        name: (tensor.half() if tensor.is_floating_point() else tensor).cpu().numpy()
        for name, tensor in network.state_dict(prefix=prefix).items()
    }


def from_arrays(build: Callable[[], Network], arrays: Mapping[str, NDArray[Any]], prefix: str) -> Network:
    with torch.random.fork_rng(devices=[]):  # the throw-away initial weights must not move the user's seed
        network = build()
    own = {name.removeprefix(prefix): torch.from_numpy(a) for name, a in arrays.items() if name.startswith(prefix)}
    network.load_state_dict(own)
    return network.eval()


def lower_precision(network: Network, dtype: torch.dtype) -> Network:
    """Cast the layers that take the time. For the small ones, compiling a kernel for each shape costs more."""
    # Off the CPU an LSTM stays in float32: cuDNN does not flatten bfloat16 weights, and would copy them at each call.
    on_cpu = next(network.parameters()).device.type == "cpu"
    for module in network.modules():
        pretrained = isinstance(module, Encoder) and not isinstance(module, SyllableEncoder)
        if pretrained or (on_cpu and isinstance(module, BiLSTM)):
            for parameter in module.parameters():  # not the buffers: rotary positions need their precision
                parameter.data = parameter.data.to(dtype)
    return network
