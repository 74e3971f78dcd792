"""`scripts/benchmark.py audit`."""

from enum import StrEnum
from typing import Annotated

import typer


class Measure(StrEnum):
    planted = "planted"
    anywhere = "anywhere"
    revised = "revised"
    speed = "speed"
    cleaning = "cleaning"


def audit(
    measures: Annotated[
        list[Measure] | None, typer.Argument(metavar="[MEASURE]...", help="The default is all.")
    ] = None,
    seeds: Annotated[
        list[int] | None, typer.Option("--seed", metavar="N", help="Plant errors with this seed. May be repeated.")
    ] = None,
) -> None:
    """Measure the corpus checks: planted, anywhere, revised, speed or cleaning. Times are CPU seconds."""
    from srl_neural.experiments import audit, cleaning, planted_errors

    lines = {
        Measure.planted: audit.planted(planted_errors.plant_ambiguous, seeds or audit.TEST_SEEDS),
        Measure.anywhere: audit.planted(planted_errors.plant_anywhere, seeds or audit.TEST_SEEDS[:3]),
        Measure.revised: audit.revised(),
        Measure.speed: audit.speed(),
        Measure.cleaning: cleaning.cross_validate(),
    }
    for measure in measures or Measure:
        for line in lines[measure]:
            typer.echo(line)
