"""Where a network runs, and at what precision."""

import os
import re

import torch

from srl_neural.core.errors import SrlError

_FIRST_PROCESS = os.getpid()


def _survive_fork() -> None:
    """A forked worker, as in `datasets.map`, hangs if it wakes its parent's OpenMP threads, so it gets one thread."""
    if os.getpid() != _FIRST_PROCESS:
        torch.set_num_threads(1)


def pick_device(name: str) -> torch.device:
    _survive_fork()
    if name == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    if not (match := re.fullmatch(r"cpu|mps|cuda(?::(0|[1-9][0-9]?))?", name)):
        raise SrlError(f"unknown device {name!r}: use auto, cpu, cuda, cuda:N or mps")
    if name == "mps" and not torch.backends.mps.is_available():
        raise SrlError("the device 'mps' is not available: torch finds no Apple GPU; use --device cpu")
    if name.startswith("cuda") and int(match[1] or 0) >= torch.cuda.device_count():
        raise SrlError(f"the device {name!r} is not available: torch finds no such CUDA GPU; use --device cpu")
    return torch.device(name)


def pick_dtype(device: torch.device, precision: str) -> torch.dtype:
    """With "auto", bfloat16 only where the hardware has instructions for it: emulated, it is slower than float32."""
    if precision not in ("auto", "float32", "bfloat16"):
        raise SrlError(f"unknown precision {precision!r}: use auto, float32 or bfloat16")
    if precision != "auto":
        return torch.bfloat16 if precision == "bfloat16" else torch.float32
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = device.type == "cpu" and (
            bool(torch.cpu.get_capabilities().get("avx512_bf16"))
            and torch.backends.cpu.get_cpu_capability() == "AVX512"
        )
    return torch.bfloat16 if native else torch.float32


def mixed_precision(device: torch.device, dtype: torch.dtype) -> torch.autocast:
    _survive_fork()
    return torch.autocast(device.type, torch.bfloat16, enabled=dtype == torch.bfloat16)


def batch_budget(device: torch.device) -> int:
    """Padded tokens in one batch of labelling: about what fits a CPU's cache, or enough to keep a GPU busy."""
    return {"cpu": 2048, "mps": 16384}.get(device.type, 65536)
