"""Print a random sample of the spans on which a cross-validated system and the PropBank disagree."""

import argparse
import random
from pathlib import Path

from srl_neural.corpora import propbank
from srl_neural.formats.reading import read_file


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="one config's folder of fold-K.jsonl")
    parser.add_argument("--count", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    errors = []
    for fold in propbank.FOLDS:
        predicted = read_file(options.folder / f"fold-{fold}.jsonl", "jsonl")
        for gold, system in zip(propbank.test_set(fold), predicted, strict=True):
            wanted, given = ({a[:4] for a in sentence.frames[0].arguments} for sentence in (gold, system))
            # Wrong spans that overlap are one error.
            groups: list[list[tuple[str, str, int, int]]] = []
            for span in sorted(wanted ^ given, key=lambda span: (span[2:], span[0])):
                if not groups or span[2] >= max(other[3] for other in groups[-1]):
                    groups.append([])
                groups[-1].append(span)
            for group in groups:
                sides = ([f"{span[0]} [{span[1]}]" for span in group if span in side] for side in (wanted, given))
                errors.append((gold.text, gold.frames[0].predicate.text, *(" ".join(side) or "-" for side in sides)))
    print(f"{len(errors)} errors")
    for number, (text, predicate, gold_side, system_side) in enumerate(
        random.Random(options.seed).sample(errors, min(options.count, len(errors))), 1
    ):
        print(f"{number}. {text} ({predicate})\n   gold: {gold_side}\n   system: {system_side}")


if __name__ == "__main__":
    main()
