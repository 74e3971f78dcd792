"""The training loop: AdamW with warm-up and linear decay, weight averaging, early stopping and resuming."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator
from accelerate.utils import broadcast_object_list
from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from srl_neural.core.errors import CheckpointError, SrlError
from srl_neural.core.settings import Section
from srl_neural.models.encoders.base import Encoder
from srl_neural.training import resume
from srl_neural.training.monitor import monitor
from srl_neural.training.processes import accelerated, seeded, set_seed
from srl_neural.training.recipes.base import Epoch, History, Run

_WARM_UP = 0.05  # the share of training over which the learning rate rises
_MAX_GRADIENT_NORM = 5.0
_SAVE_SECONDS = 2  # the least time between two saves
_SAVE_RATIO = 50  # and saving takes at most one part in this many of the time


class Schedule(Section):
    epochs: PositiveInt = 20
    patience: PositiveInt = 6  # stop after this many epochs without a better held-out score
    batch_size: PositiveInt = 512  # padded units in the batch of one process
    accumulation: PositiveInt = 1  # batches of each process whose gradients make one step
    learning_rate: PositiveFloat = 2e-3
    encoder_learning_rate: PositiveFloat | None = None  # for an encoder that is already trained
    weight_decay: NonNegativeFloat = 0.01
    averaging: float = Field(default=0.99, ge=0, lt=1)  # the decay of the weights' moving average
    precision: str = Field(default="auto", pattern="^(auto|float32|bfloat16)$")
    threads: PositiveInt | None = None  # with a fixed number, sums are added in one order and a run repeats exactly


@dataclass
class _Position:
    epoch: int = 0  # finished epochs
    batch: int = 0  # finished batches of this epoch
    step: int = 0  # optimiser steps in all epochs
    loss: float = 0.0  # summed over this epoch's steps, as of the last save
    best_score: float | None = None
    best_epoch: int = 0
    epochs: list[Epoch] = field(default_factory=list)


class _AdamW(torch.optim.AdamW):
    def _accelerator_graph_capture_health_check(self) -> None:
        """torch's check starts CUDA even when all weights are on the CPU, and no graph is captured here."""


class _State:
    """All that changes while a network trains. Frozen parameters are no part of it."""

    def __init__(self, objective: nn.Module, schedule: Schedule) -> None:
        self.parameters = [p for p in objective.parameters() if p.requires_grad]
        of_encoder = {p for module in objective.modules() if isinstance(module, Encoder) for p in module.parameters()}
        rates = {False: schedule.learning_rate, True: schedule.encoder_learning_rate or schedule.learning_rate}
        groups = [
            {"params": [p for p in self.parameters if (p in of_encoder) == in_encoder], "peak": rate}
            for in_encoder, rate in rates.items()
        ]
        self.optimiser = _AdamW(groups, betas=(0.9, 0.98), weight_decay=schedule.weight_decay, fused=True)
        self.position = position = _Position()

        def update_average(*lists: Any) -> None:
            # The decay starts low, so that the average soon forgets the initial weights.
            get_ema_multi_avg_fn(min(schedule.averaging, position.step / (position.step + 9)))(*lists)

        self._trained = nn.ParameterList(self.parameters)
        self._averaged = AveragedModel(self._trained, multi_avg_fn=update_average)
        self.average = list(self._averaged.parameters())
        self.best: dict[int, Tensor] = {}  # by parameter, on the CPU
        self.loss = torch.zeros((), device=self.parameters[0].device)  # a tensor, so that no step waits for the GPU

    def step(self, rate: float) -> None:
        nn.utils.clip_grad_norm_(self.parameters, _MAX_GRADIENT_NORM, foreach=self.loss.device.type != "mps")
        for group in self.optimiser.param_groups:
            group["lr"] = group["peak"] * rate
        self.optimiser.step()
        self.optimiser.zero_grad()
        self._averaged.update_parameters(self._trained)
        self.position.step += 1

    @torch.no_grad()
    def swap_average(self) -> None:
        for parameter, average in zip(self.parameters, self.average, strict=True):
            held = parameter.clone()
            parameter.copy_(average)
            average.copy_(held)

    def keep_average(self) -> None:
        for index, average in enumerate(self.average):
            self.best[index] = average.detach().to("cpu", copy=True)

    @torch.no_grad()
    def use_best(self) -> None:
        for index, best in self.best.items():
            self.parameters[index].copy_(best)

    def save(self, path: Path, *, finished: bool = False) -> None:
        tensors = {f"best/{index}": tensor for index, tensor in self.best.items()}
        if not finished:
            tensors |= {f"now/{index}": tensor for index, tensor in enumerate(self.parameters)}
            tensors |= {f"average/{index}": tensor for index, tensor in enumerate(self.average)}
            for index, moments in self.optimiser.state_dict()["state"].items():
                tensors |= {f"{kind}/{index}": tensor for kind, tensor in moments.items()}
        self.position.loss = self.loss.item()
        resume.write(path, asdict(self.position), tensors)

    @torch.no_grad()
    def load(self, path: Path, record: dict[str, Any]) -> None:
        vars(self.position).update(record, epochs=[Epoch(*epoch) for epoch in record["epochs"]])
        self.loss.fill_(self.position.loss)
        self._averaged.n_averaged.fill_(self.position.step)
        moments: dict[int, dict[str, Tensor]] = {}
        for name, tensor in resume.read_tensors(path):
            kind, index = name.split("/")
            if kind in ("now", "average"):
                (self.parameters if kind == "now" else self.average)[int(index)].copy_(tensor)
            elif kind == "best":
                self.best[int(index)] = tensor.clone()
            else:
                moments.setdefault(int(index), {})[kind] = tensor.clone()
        self.optimiser.load_state_dict(self.optimiser.state_dict() | {"state": moments})


class _Loss(nn.Module):
    """accelerate alters the module that it prepares, so it gets this one and not the caller's."""

    def __init__(self, objective: nn.Module) -> None:
        super().__init__()
        self.objective = objective

    def forward(self, batch: Callable[[], Sequence[Any]]) -> Tensor:
        # Behind a function, the batch is safe from DistributedDataParallel, which would rebuild every tuple in it.
        loss: Tensor = self.objective(batch())
        return loss


@contextmanager
def _resuming(state: _State, path: Path, run: Run, accelerator: Accelerator) -> Iterator[Callable[[], None]]:
    """Load the state if there is one. Yields a function that saves it when it is time, and saves the result."""
    if path.exists():
        if record := resume.read_record(path):
            state.load(path, record)
        elif not run.overwrite:
            raise CheckpointError(f"{path}: is damaged, so the run cannot resume; start afresh with --overwrite")
    accelerator.wait_for_everyone()
    next_save = time.monotonic() + _SAVE_SECONDS

    def save_if_due() -> None:
        nonlocal next_save
        if accelerator.is_main_process and (started := time.monotonic()) > next_save:
            state.save(path)
            next_save = time.monotonic() + max(_SAVE_SECONDS, _SAVE_RATIO * (time.monotonic() - started))

    yield save_if_due
    if accelerator.is_main_process:
        state.save(path, finished=True)


def _steps(
    module: nn.Module, epoch: Sequence[Sequence[Any]], state: _State, accelerator: Accelerator, epochs: int, seed: int
) -> Iterator[float]:
    """Train on the rest of an epoch's batches. After each step, yield the share of all training that is done."""
    at, processes = state.position, accelerator.num_processes
    width = processes * accelerator.gradient_accumulation_steps  # batches in one step
    while at.batch < len(epoch):
        count = min(width, len(epoch) - at.batch)
        for index in range(at.batch + accelerator.process_index, at.batch + width, processes):
            # Past the epoch's end, a process repeats the last batch with no weight, since the others wait for it.
            batch, weight = (epoch[index], width / count) if index < len(epoch) else (epoch[-1], 0.0)
            set_seed(hash((seed, at.epoch, index, 0)), accelerator.device)
            with accelerator.accumulate(module):
                loss = module(lambda batch=batch: batch) * weight
                accelerator.backward(loss)
            state.loss += loss.detach() * (count * processes / width)
        # Counted in epochs and not in steps, the schedule has no jump where epochs differ in length.
        done = (at.epoch + (at.batch + count / 2) / len(epoch)) / epochs
        state.step(min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP)))
        at.batch += count
        yield done


def fit(
    objective: nn.Module,
    batches: Callable[[int, random.Random], Sequence[Sequence[Any]]],
    validate: Callable[[], float] | None,
    schedule: Schedule,
    run: Run,
    *,
    name: str,
    seed: int,
    start_is_candidate: bool = False,
) -> History:
    """Train `objective`, which maps a batch to its mean loss, and leave it with its best averaged weights.

    `batches` gives one epoch, and `validate` the held-out score; without it, the last epoch is kept. With
    `start_is_candidate`, the starting weights are scored as epoch 0, and stay unless an epoch beats them.
    The scores are returned, and also noted in `run.history` under `name`.

    All randomness comes from the seed and the batch's number, so a killed run resumes to the same weights.
    """
    with (
        accelerated(run.device, schedule.precision, schedule.accumulation) as accelerator,
        seeded(seed, schedule.threads, accelerator.device),
        monitor(run, name, schedule.epochs, accelerator.is_main_process) as shown,
    ):
        module = accelerator.prepare(_Loss(objective))
        state = _State(objective, schedule)
        at = state.position

        def end_epoch(loss: float | None) -> None:
            objective.eval()
            score = None
            if validate:
                state.swap_average()
                [score] = broadcast_object_list([float(validate())])  # all processes must stop in the same epoch
                state.swap_average()
                if at.best_score is None or score > at.best_score or (score == at.best_score and at.best_epoch):
                    at.best_score, at.best_epoch = score, at.epoch
                    state.keep_average()
            else:
                at.best_epoch = at.epoch
            at.epochs.append(Epoch(at.epoch, loss, score))
            shown.epoch(at.epochs[-1])

        with _resuming(state, run.workspace / f"{name}.safetensors", run, accelerator) as save_if_due:
            if at.step:
                shown.resume(at.epoch)
            elif start_is_candidate and validate:
                end_epoch(None)
            while at.epoch < schedule.epochs and at.epoch - at.best_epoch < schedule.patience:
                epoch = batches(at.epoch, random.Random(f"{seed} {at.epoch}"))
                objective.train()
                for done in _steps(module, epoch, state, accelerator, schedule.epochs, seed):
                    shown.advance(done)
                    save_if_due()
                if not state.loss.isfinite():
                    raise SrlError(f"training diverged in epoch {at.epoch + 1}: lower the learning rate")
                loss = state.loss.item() / max(len(epoch), 1)
                state.loss.zero_()
                at.epoch, at.batch = at.epoch + 1, 0
                end_epoch(loss)
                if at.epoch < schedule.epochs:
                    save_if_due()
            if not state.best:
                state.keep_average()
        state.use_best()
    objective.eval()
    run.history[name] = History(at.best_epoch, at.epochs)
    return run.history[name]
