"""Train the sentence splitter on the fetched corpora and on plain text."""

import argparse
from pathlib import Path

from srl_neural.core.splitting.classifier import embedded_path
from srl_neural.training.splitter.sentences import training_sentences
from srl_neural.training.splitter.train import train_splitter


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="*", type=Path, help="Vietnamese text, plain or .xz, one paragraph a line")
    parser.add_argument("--exclude", nargs="+", type=Path, default=[], help="sentences to keep out: lines, or .jsonl")
    parser.add_argument("--output", type=Path, default=Path("runs/splitter.safetensors"))
    options = parser.parse_args()
    if missing := [path for path in (*options.texts, *options.exclude) if not path.is_file()]:
        parser.error(f"{missing[0]}: no such file")
    train_splitter(training_sentences(options.texts, options.exclude), options.output)
    print(f"To embed the splitter, copy {options.output} to {embedded_path()}")


if __name__ == "__main__":
    main()
