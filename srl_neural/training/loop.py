"""The one training loop: AdamW on a schedule, averaged weights, early stopping, resuming and several processes."""

import json
import os
import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn, TimeRemainingColumn
from torch import Tensor, distributed, nn

from srl_neural.core.errors import CheckpointError, SrlError
from srl_neural.core.files import replacing
from srl_neural.core.settings import Section
from srl_neural.models.nn.devices import mixed_precision, pick_device, pick_dtype
from srl_neural.training.recipes.base import Run

_WARM_UP = 0.05  # of the steps
_SAVE_SECONDS = 2  # at least this long between saves,
_SAVE_RATIO = 50  # and this many times what one takes


class Schedule(Section):
    epochs: PositiveInt = 20
    patience: PositiveInt = 6  # stop after this many epochs without a better held-out score
    batch_size: PositiveInt = 512  # padded units in a batch
    learning_rate: PositiveFloat = 2e-3
    encoder_learning_rate: PositiveFloat | None = None  # for an encoder that is already trained
    weight_decay: NonNegativeFloat = 0.01
    averaging: float = Field(default=0.99, ge=0, lt=1)  # the model keeps a moving average of its weights
    precision: str = Field(default="auto", pattern="^(auto|float32|bfloat16)$")
    threads: PositiveInt | None = None  # fixed, sums are added in one order, so a run repeats exactly


@dataclass
class _Position:
    epoch: int = 0
    batch: int = 0
    best_score: float = -1.0
    best_epoch: int = 0


def training_device(run: Run) -> torch.device:
    """Under torchrun or `accelerate launch`, each process takes its own GPU."""
    device = pick_device(run.device)
    if device.type == "cuda" and device.index is None and "LOCAL_RANK" in os.environ:
        return pick_device(f"cuda:{os.environ['LOCAL_RANK']}")
    return device


@contextmanager
def seeded(seed: int, threads: int | None = None) -> Iterator[None]:
    """Set torch's seed and thread count for a block, and give the caller's back after it."""
    before = torch.get_num_threads()
    with torch.random.fork_rng(devices=range(torch.cuda.device_count())):
        torch.manual_seed(seed)
        torch.set_num_threads(threads or before)
        try:
            yield
        finally:
            torch.set_num_threads(before)


def _join_processes(device: torch.device) -> tuple[int, int]:
    """This process's rank, and the number of processes."""
    if int(os.environ.get("WORLD_SIZE", 1)) == 1:
        return 0, 1
    if not distributed.is_initialized():
        distributed.init_process_group("nccl" if device.type == "cuda" else "gloo")
    return distributed.get_rank(), distributed.get_world_size()


class _State:
    """All that changes while a network trains."""

    def __init__(self, objective: nn.Module, schedule: Schedule) -> None:
        named = {name: p for name, p in objective.named_parameters() if p.requires_grad}
        self.parameters = list(named.values())
        groups = [
            {"params": [p for name, p in named.items() if ("encoder" in name.split(".")) == in_encoder], "peak": rate}
            for in_encoder, rate in [
                (False, schedule.learning_rate),
                (True, schedule.encoder_learning_rate or schedule.learning_rate),
            ]
        ]
        self.optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=schedule.weight_decay, fused=True)
        self.average = [p.detach().clone() for p in self.parameters]
        self.best = [p.detach().clone() for p in self.parameters]
        self.position = _Position()

    @torch.no_grad()
    def step(self, rate: float, averaging: float) -> None:
        nn.utils.clip_grad_norm_(self.parameters, 5.0, foreach=True)
        for group in self.optimiser.param_groups:
            group["lr"] = group["peak"] * rate
        self.optimiser.step()
        self.optimiser.zero_grad()
        torch._foreach_lerp_(self.average, self.parameters, 1 - averaging)  # type: ignore[arg-type]

    @torch.no_grad()
    def swap(self, other: list[Tensor]) -> None:
        for parameter, tensor in zip(self.parameters, other, strict=True):
            held = parameter.clone()
            parameter.copy_(tensor)
            tensor.copy_(held)

    def _lists(self) -> dict[str, Sequence[Tensor]]:
        return {"now": self.parameters, "average": self.average, "best": self.best}

    def save(self, path: Path) -> None:
        tensors = {f"{kind}/{i}": t for kind, group in self._lists().items() for i, t in enumerate(group)}
        for index, moments in self.optimiser.state_dict()["state"].items():
            tensors |= {f"{kind}/{index}": tensor for kind, tensor in moments.items()}
        with replacing(path) as scratch:
            copies = {name: tensor.detach().cpu().clone() for name, tensor in tensors.items()}
            safetensors.torch.save_file(copies, scratch, {"position": json.dumps(asdict(self.position))})

    @torch.no_grad()
    def load(self, path: Path) -> None:
        lists = self._lists()
        moments: dict[int, dict[str, Tensor]] = {}
        try:
            with safetensors.safe_open(path, "pt") as file:
                self.position = _Position(**json.loads(file.metadata()["position"]))
                for name in file.keys():  # noqa: SIM118 (not a dict)
                    kind, index = name.split("/")
                    if kind in lists:
                        lists[kind][int(index)].copy_(file.get_tensor(name))
                    else:
                        moments.setdefault(int(index), {})[kind] = file.get_tensor(name).clone()
        except (safetensors.SafetensorError, RuntimeError, IndexError):
            raise CheckpointError(f"{path}: cannot resume from this file; delete it to start afresh") from None
        self.optimiser.load_state_dict(self.optimiser.state_dict() | {"state": moments})


def fit(
    objective: nn.Module,
    batches: Callable[[int, random.Random], Sequence[Sequence[Any]]],
    validate: Callable[[], float] | None,
    schedule: Schedule,
    run: Run,
    *,
    name: str,
    seed: int,
) -> None:
    """Train `objective`, which maps a batch to its mean loss, and leave it with its best averaged weights.

    `batches` gives one epoch. All randomness comes from the seed and the step, so a run that was killed and
    resumed ends with the same weights as one that was not.
    """
    device = next(objective.parameters()).device
    dtype = pick_dtype(device, schedule.precision)
    rank, processes = _join_processes(device)
    module = objective
    if processes > 1:
        module = nn.parallel.DistributedDataParallel(objective, find_unused_parameters=True)
    state = _State(objective, schedule)
    path = run.workspace / f"{name}.safetensors"
    if path.exists():
        state.load(path)
    at = state.position
    next_save = time.monotonic() + _SAVE_SECONDS

    def keep(now: bool = False) -> None:
        nonlocal next_save
        if rank == 0 and (now or time.monotonic() > next_save):
            started = time.monotonic()
            state.save(path)
            next_save = time.monotonic() + max(_SAVE_SECONDS, _SAVE_RATIO * (time.monotonic() - started))

    shown = run.progress and rank == 0
    columns = TextColumn("{task.description}"), BarColumn(), TimeElapsedColumn(), TimeRemainingColumn()
    progress = Progress(*columns, console=Console(stderr=True), disable=not shown, transient=True)
    with progress, seeded(seed, schedule.threads):
        bar = progress.add_task(name, total=schedule.epochs, completed=at.epoch)
        if shown and (at.epoch or at.batch):
            progress.console.print(f"{name}: resuming in epoch {min(at.epoch + 1, schedule.epochs)}", highlight=False)
        while at.epoch < schedule.epochs and at.epoch - at.best_epoch < schedule.patience:
            epoch = batches(at.epoch, random.Random(f"{seed} {at.epoch}"))
            objective.train()
            total, resumed_at = torch.zeros((), device=device), at.batch
            for batch in epoch[at.batch :]:
                step = at.epoch * len(epoch) + at.batch
                torch.manual_seed(hash((seed, at.epoch, at.batch, rank)))
                share = batch[rank::processes]  # a process with no share still takes part, with no weight
                with mixed_precision(device, dtype):
                    loss = module(share or batch[:1]) * (len(share) * processes / len(batch))
                loss.backward()
                total += loss.detach()
                done = (step + 0.5) / (schedule.epochs * len(epoch))
                state.step(
                    min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP)), min(schedule.averaging, step / (step + 9))
                )
                at.batch += 1
                progress.update(bar, completed=done * schedule.epochs)
                keep()
            if not total.isfinite():
                raise SrlError(f"training diverged in epoch {at.epoch + 1}: lower the learning rate")
            report = f"{name}: epoch {at.epoch + 1}, loss {total.item() / max(len(epoch) - resumed_at, 1):.3f}"
            objective.eval()
            score = float(at.epoch)  # with nothing held out, the last epoch is the best
            if validate:
                state.swap(state.average)
                score = validate()
                state.swap(state.average)
                report += f", held-out F1 {score:.2f}"
            if processes > 1:  # all must stop in the same epoch
                agreed = torch.tensor(score, device=device)
                distributed.broadcast(agreed, 0)
                score = agreed.item()
            at.epoch, at.batch = at.epoch + 1, 0
            if score >= at.best_score:
                at.best_score, at.best_epoch = score, at.epoch
                state.best = [tensor.clone() for tensor in state.average]
            if shown:
                progress.console.print(report, highlight=False)
            keep()
        keep(now=True)
    state.swap(state.best)
    objective.eval()
