"""Score cross-validated systems on the propositions that had no say in the design of the neural configs."""

import argparse
from pathlib import Path

from srl_neural.corpora import propbank
from srl_neural.evaluation.scorer import score
from srl_neural.formats.reading import read_file
from srl_neural.training.validation import hold_out

DESIGN_SHARE = 0.25  # of folds 1 to 9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="each config's folder of fold-K.jsonl")
    design = {sentence.text for sentence in hold_out(propbank.training_set(0, restored=False), DESIGN_SHARE)[1]}
    gold = [sentence for fold in propbank.FOLDS for sentence in propbank.test_set(fold) if sentence.text not in design]
    for folder in parser.parse_args().folders:
        predicted = (s for fold in propbank.FOLDS for s in read_file(folder / f"fold-{fold}.jsonl", "jsonl"))
        f1 = score(gold, [sentence for sentence in predicted if sentence.text not in design]).arguments.f1
        print(f"{folder.name}: F1 {f1:.2f} on {len(gold):,} propositions")


if __name__ == "__main__":
    main()
