"""What a user sees of the training loop: a progress bar, a line for each epoch, and TensorBoard's curves."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn, TimeRemainingColumn

from srl_neural.training.recipes.base import Epoch, Run


class Monitor:
    def __init__(self, name: str, epochs: int, progress: Progress, tensorboard: Any) -> None:
        self.name, self.epochs, self.progress, self.tensorboard = name, epochs, progress, tensorboard
        self.bar = progress.add_task(name, total=1)

    def _say(self, text: str) -> None:
        if not self.progress.disable:
            self.progress.console.print(f"{self.name}: {text}", highlight=False)

    def resume(self, finished_epochs: int) -> None:
        self._say(f"resuming in epoch {min(finished_epochs + 1, self.epochs)}")

    def advance(self, done: float) -> None:
        self.progress.update(self.bar, completed=done)

    def epoch(self, epoch: Epoch) -> None:
        parts = [f"epoch {epoch.number}"]
        for title, value, digits in (("loss", epoch.loss, 3), ("held-out F1", epoch.score, 2)):
            if value is not None:
                parts.append(f"{title} {value:.{digits}f}")
                if self.tensorboard:
                    self.tensorboard.add_scalar(f"{self.name}/{title}", value, epoch.number)
                    self.tensorboard.flush()
        self._say(", ".join(parts))


@contextmanager
def monitor(run: Run, name: str, epochs: int, main_process: bool) -> Iterator[Monitor]:
    columns = TextColumn("{task.description}"), BarColumn(), TimeElapsedColumn(), TimeRemainingColumn()
    progress = Progress(
        *columns, console=Console(stderr=True), disable=not (run.progress and main_process), transient=True
    )
    with progress, ExitStack() as stack:
        writer = None
        if run.tensorboard and main_process:
            from torch.utils.tensorboard import SummaryWriter

            writer = stack.enter_context(SummaryWriter(run.tensorboard))
        yield Monitor(name, epochs, progress, writer)
