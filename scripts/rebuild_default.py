"""Rebuild the embedded model: train the teacher unless it is there, then distil it. Run again to resume."""

import argparse
from pathlib import Path

from srl_neural.core.resources import embedded_model
from srl_neural.models.checkpoint import DESCRIPTION
from srl_neural.training.config import load_config
from srl_neural.training.run import train


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="+", type=Path, help="plain Vietnamese text, one paragraph a line")
    parser.add_argument("--teacher", type=Path, default=Path("runs/best-text"))
    parser.add_argument("--output", type=Path, default=Path("runs/default"))
    parser.add_argument("--device", default="auto")
    options = parser.parse_args()
    if missing := [path for path in options.texts if not path.is_file()]:
        parser.error(f"{missing[0]}: no such file")
    if not (options.teacher / DESCRIPTION).exists():
        train("best-text", options.teacher, device=options.device)
    recipe = load_config("default").model_copy(update={"teacher": options.teacher, "texts": tuple(options.texts)})
    train(recipe, options.output, device=options.device)
    print(f"To embed the model, copy the files of {options.output} to {embedded_model()}")


if __name__ == "__main__":
    main()
