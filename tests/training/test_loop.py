"""The loop itself, on objectives of a few weights."""

import ast
import os
import socket
import subprocess
import sys
from itertools import pairwise

import pytest
import safetensors.torch
import torch
from accelerate import Accelerator
from accelerate.state import AcceleratorState, PartialState

from srl_neural.core.errors import CheckpointError, SrlError
from srl_neural.models.encoders.base import Encoder
from srl_neural.training import loop, resume
from srl_neural.training.recipes.base import Run


class Line(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = torch.nn.Parameter(torch.ones(4))
        self.frozen = torch.nn.Parameter(torch.ones(1000), requires_grad=False)
        self.seen = []

    def forward(self, batch):
        self.seen.append((torch.is_autocast_enabled("cpu"), self.weight[0].item()))
        return (self.weight * batch[0]).sum()


def fit(folder, objective=None, scores=None, batches=lambda *_: [[1.0]] * 3, start=False, run=None, **schedule):
    objective, scores = objective or Line(), scores and iter(scores)
    schedule = loop.Schedule(**{"epochs": 3, "precision": "float32"} | schedule)
    run = Run(workspace=folder, device="cpu", progress=False, **run or {})
    history = loop.fit(
        objective, batches, scores and scores.__next__, schedule, run, name="n", seed=1, start_is_candidate=start
    )
    return objective, history


@pytest.mark.parametrize(("scores", "kept"), [([80, 70, 80, 60], 0), ([80, 70, 81, 60], 2)])
def test_the_starting_weights_stay_unless_an_epoch_beats_them(scores, kept, tmp_path):
    objective, history = fit(tmp_path, scores=scores, start=True)
    assert history.kept_epoch == kept
    assert [(epoch.number, epoch.score) for epoch in history.epochs] == list(enumerate(scores))
    assert (objective.weight == 1).all() == (kept == 0)


def test_the_learning_rate_is_smooth_over_epochs_of_different_lengths(tmp_path):
    objective, _ = fit(tmp_path, batches=lambda epoch, _: [[1.0]] * (40, 10, 25)[epoch], weight_decay=0)
    # With a constant gradient, each of Adam's steps is the learning rate.
    rates = [a - b for (_, a), (_, b) in pairwise(objective.seen)]
    falling = rates[rates.index(max(rates)) :]
    assert len(falling) > 60 and all(0 < a - b < 0.04 * max(rates) for a, b in pairwise(falling))


def test_the_encoders_rate_goes_by_class_and_not_by_name(tmp_path):
    class Reader(Line, Encoder):
        describe = dict

    class Both(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.reader, self.encoder = Reader(), Line()

        def forward(self, batch):
            return self.reader(batch) + self.encoder(batch)

    both, _ = fit(tmp_path, Both(), learning_rate=1e-1, encoder_learning_rate=1e-3, weight_decay=0)
    assert (1 - both.encoder.weight[0].item()) / (1 - both.reader.weight[0].item()) == pytest.approx(100, rel=0.01)


def test_accumulated_batches_make_one_step_with_their_mean(tmp_path):
    apart, _ = fit(tmp_path / "a", batches=lambda *_: [[1.0], [-2.0], [1.5]], accumulation=2, epochs=1, averaging=0)
    assert apart.seen[0] == apart.seen[1] != apart.seen[2]
    assert apart.seen[2][1] > 1  # the mean gradient is negative


def test_runs_with_different_settings_leave_the_callers_accelerator_alone(tmp_path):
    environment = dict(os.environ)
    assert fit(tmp_path / "a", precision="bfloat16")[0].seen[0][0]
    assert not PartialState._shared_state and not AcceleratorState._shared_state
    own = Accelerator(cpu=True, mixed_precision="bf16", gradient_accumulation_steps=7)
    try:
        assert not fit(tmp_path / "b")[0].seen[0][0]
        assert (own.mixed_precision, own.gradient_accumulation_steps) == ("bf16", 7)
    finally:
        AcceleratorState._reset_state(True)
    assert dict(os.environ) == environment


def test_training_on_the_cpu_does_not_start_cuda(tmp_path, monkeypatch):
    fit(tmp_path / "warm")  # imports look at CUDA
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 2)
    monkeypatch.setattr(torch.accelerator, "current_accelerator", lambda **_: torch.device("cuda"))
    calls = []
    for module, name in [
        (torch.cuda, "get_rng_state"),
        (torch.cuda, "_lazy_init"),
        (torch.cuda, "manual_seed_all"),
        (torch.accelerator, "current_stream"),
    ]:
        monkeypatch.setattr(module, name, lambda *_, name=name: calls.append(name))
    fit(tmp_path)
    assert calls == []


def test_a_damaged_resume_file_is_refused_unless_overwritten(tmp_path):
    whole, history = fit(tmp_path)
    again, same = fit(tmp_path)
    assert not again.seen and torch.equal(again.weight, whole.weight) and same == history
    path = tmp_path / "n.safetensors"
    content = path.read_bytes()
    assert len(content) < 1000  # no frozen weights
    for damaged in (content[:-1] + bytes([content[-1] ^ 1]), content[:50], b"", content.replace(b"step", b"stop")):
        path.write_bytes(damaged)
        with pytest.raises(CheckpointError, match="--overwrite"):
            fit(tmp_path)
        assert torch.equal(fit(tmp_path, run={"overwrite": True})[0].weight, whole.weight)


def test_a_failed_write_is_one_line(tmp_path, monkeypatch):
    def full(*_):
        raise safetensors.SafetensorError("No space left on device")

    monkeypatch.setattr(resume.safetensors.torch, "save_file", full)
    with pytest.raises(SrlError, match=r"^.*n\.safetensors: .*No space left on device$"):
        fit(tmp_path)


def test_tensorboard_gets_each_epochs_score(tmp_path):
    events = pytest.importorskip("tensorboard.backend.event_processing.event_accumulator")
    fit(tmp_path, scores=[10, 30, 20], run={"tensorboard": tmp_path / "logs"})
    scalars = events.EventAccumulator(str(tmp_path / "logs")).Reload().Scalars("n/held-out F1")
    assert [(scalar.step, scalar.value) for scalar in scalars] == [(1, 10), (2, 30), (3, 20)]


# Trains whole, and then again until it is killed; run a second time, it resumes.
KILLED = """
import os, pathlib, torch
from srl_neural.training import loop
from srl_neural.training.recipes.base import Run

class Objective(torch.nn.Linear):
    def forward(self, batch):
        seen.append(batch)
        if len(seen) == die_at:
            torch.distributed.barrier()
            os._exit(9)
        return super().forward(torch.randn(3) * batch[0]).square().sum()

def train(name):
    torch.manual_seed(0)
    objective, run = Objective(3, 1), Run(workspace=pathlib.Path(name), device="cpu", progress=False)
    batches = lambda epoch, rng: [[rng.random(), index] for index in range(5)]
    loop.fit(objective, batches, lambda: 1.0, loop.Schedule(epochs=3, learning_rate=0.1), run, name="n", seed=1)
    pathlib.Path(f"{name}-{os.environ['RANK']}.txt").write_text(f"{objective.weight.tolist()}\\n{seen}")

loop._SAVE_SECONDS = loop._SAVE_RATIO = 0
seen, die_at = [], None
if not os.path.exists("cut"):
    train("whole")
    seen, die_at = [], 5
train("cut")
"""


def test_two_processes_resume_to_the_same_weights_under_either_launcher(tmp_path):
    (tmp_path / "killed.py").write_text(KILLED)
    environment = os.environ | {"GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo"}
    torchrun = "torch.distributed.run --nproc-per-node=2 --rdzv-backend=c10d --rdzv-endpoint=127.0.0.1:0"
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    accelerate = "accelerate.commands.launch --multi_gpu --num_processes=2 --main_process_ip=127.0.0.1"
    for launcher, dies in [
        (f"{torchrun} --local-addr=127.0.0.1", True),
        (f"{accelerate} --main_process_port={port}", False),
    ]:
        command = [sys.executable, "-m", *launcher.split(), "killed.py"]
        result = subprocess.run(command, cwd=tmp_path, env=environment, timeout=300, capture_output=True, text=True)
        assert bool(result.returncode) == dies, result.stderr
    weights, batches = zip(*(path.read_text().split("\n") for path in sorted(tmp_path.glob("*.txt"))), strict=True)
    assert len(weights) == 4 and len(set(weights)) == 1
    resumed, _, first, second = map(ast.literal_eval, batches)
    assert resumed == first[4:]
    assert ([index for _, index in first[:3]], [index for _, index in second[:2]]) == ([0, 2, 4], [1, 3])
