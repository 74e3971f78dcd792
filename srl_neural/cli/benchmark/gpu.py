"""`scripts/benchmark.py gpu`."""

from functools import partial
from typing import Annotated

import typer

from srl_neural.cli.common import DeviceOption
from srl_neural.core.errors import SrlError


def gpu(
    device: DeviceOption = "cuda",
    tiny: Annotated[bool, typer.Option("--tiny", help="Small models and little data, which a CPU can check.")] = False,
) -> None:
    """Check a GPU with no network and no corpora: train and label with each kind of model, beside the CPU."""
    from srl_neural.experiments.gpu_check import FULL, TINY, check

    report, failures = check(device, TINY if tiny else FULL, partial(typer.echo, err=True))
    print(report)
    if failures:
        raise SrlError(f"the check failed: {'; '.join(failures)}")
