"""Where training runs: accelerate's processes, devices and mixed precision, with no global state left behind."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

import torch
from accelerate import Accelerator
from accelerate.state import AcceleratorState, GradientState, PartialState
from accelerate.utils import DistributedDataParallelKwargs, patch_environment

from srl_neural.models.nn.devices import pick_device, pick_dtype
from srl_neural.training.recipes.base import Run


@contextmanager
def accelerated(name: str, precision: str = "float32", accumulation: int = 1) -> Iterator[Accelerator]:
    """An accelerator on the named device. Its settings are singletons, so the caller's are put aside for the block."""
    device = pick_device(name)
    singletons = [state._shared_state for state in (PartialState, AcceleratorState, GradientState)]
    callers = [dict(shared) for shared in singletons]
    in_group = torch.distributed.is_available() and torch.distributed.is_initialized()
    # Plain "cuda" is left to accelerate, which gives each process its own card.
    named = {} if str(device) == "cuda" else {"ACCELERATE_TORCH_DEVICE": str(device)}
    try:
        for shared in singletons:
            shared.clear()
        with patch_environment(**named):
            accelerator = Accelerator(
                cpu=device.type == "cpu",
                mixed_precision="bf16" if pick_dtype(device, precision) == torch.bfloat16 else "no",
                gradient_accumulation_steps=accumulation,
                # A batch may have no tree or no predicate, and then leaves a head unused.
                kwargs_handlers=[DistributedDataParallelKwargs(find_unused_parameters=True)],
            )
        if accelerator.use_distributed and not in_group:  # a launcher's group cannot be joined twice, so it stays
            atexit.register(_leave_group)
        yield accelerator
    finally:
        for shared, saved in zip(singletons, callers, strict=True):
            shared.clear()
            shared.update(saved)


def _leave_group() -> None:
    if torch.distributed.is_initialized():
        # An uncollected wrapped network keeps the group's threads alive, and they abort if they outlive Python.
        gc.collect()
        torch.distributed.destroy_process_group()


def training_device(run: Run) -> torch.device:
    """This process's device. Under torchrun or `accelerate launch`, each process has its own GPU."""
    with accelerated(run.device) as accelerator:
        return torch.device(accelerator.device)


def wait_for_everyone(device: str) -> None:
    with accelerated(device) as accelerator:
        accelerator.wait_for_everyone()


def set_seed(seed: int, device: torch.device | None = None) -> None:
    """Seed the CPU and `device` alone. `torch.manual_seed` would seed every GPU, also for a run on the CPU."""
    torch.default_generator.manual_seed(seed)
    if device and device.type == "cuda":
        with torch.cuda.device(device):
            torch.cuda.manual_seed(seed)
    elif device and device.type == "mps":
        torch.mps.manual_seed(seed)


@contextmanager
def seeded(seed: int, threads: int | None = None, device: torch.device | None = None) -> Iterator[None]:
    """Set torch's seed and thread count for a block, and give the caller's back after it."""
    before = torch.get_num_threads()
    gpus = [device] if device and device.type != "cpu" else []
    with torch.random.fork_rng(gpus, device_type=gpus[0].type if gpus else "cuda"):
        set_seed(seed, device)
        torch.set_num_threads(threads or before)
        try:
            yield
        finally:
            torch.set_num_threads(before)
