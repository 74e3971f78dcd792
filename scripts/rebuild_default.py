"""Rebuild the embedded model: train the teacher unless it is there, then distil it. Run again to resume."""

import argparse
from pathlib import Path

from srl_neural.core.files import embedded_model
from srl_neural.models.checkpoint import DESCRIPTION
from srl_neural.training.config import load_config
from srl_neural.training.run import train


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="+", type=Path, help="Vietnamese text, plain or .xz, one paragraph a line")
    parser.add_argument("--exclude", nargs="+", type=Path, default=[], help="sentences to keep out: lines, or .jsonl")
    parser.add_argument("--shards", type=Path, default=Path("runs/shards"), help="where the teacher's labels stay")
    parser.add_argument("--teacher", type=Path, default=Path("runs/best-text"))
    parser.add_argument("--output", type=Path, default=Path("runs/default"))
    parser.add_argument("--device", default="auto")
    options = parser.parse_args()
    if missing := [path for path in (*options.texts, *options.exclude) if not path.is_file()]:
        parser.error(f"{missing[0]}: no such file")
    if not (options.teacher / DESCRIPTION).exists():
        train("best-text", options.teacher, device=options.device)
    inputs = {"teacher": options.teacher, "shards": options.shards}
    recipe = load_config("default").model_copy(
        update=inputs | {"texts": (*options.texts,), "exclude": (*options.exclude,)}
    )
    train(recipe, options.output, device=options.device)
    print(f"To embed the model, copy the files of {options.output} to {embedded_model()}")


if __name__ == "__main__":
    main()
