"""Rebuild the Malayalam noun list and the shipped fallback from unlabelled text, one sentence a line.

python scripts/build_malayalam.py wikipedia.txt
"""

import argparse
from pathlib import Path

from srl_neural.core.files import read_lines, replacing
from srl_neural.core.resources import shipped
from srl_neural.malayalam.analyser import Analyser
from srl_neural.malayalam.bootstrap import attested_nouns, cue_sentences, cued_examples
from srl_neural.malayalam.lexicon import ATTESTED, Lexicon
from srl_neural.training.recipes.karaka import fit_fallback

HEADER = (
    "# Roots that Malayalam Wikipedia inflects as nouns, as the suffix rules found them. By scripts/build_malayalam.py."
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    sentences = [line.strip() for line in read_lines(parser.parse_args().text)]

    nouns = attested_nouns(sentences)
    with replacing(ATTESTED) as path:
        path.write_text("\n".join([HEADER, *nouns, ""]), encoding="utf-8")

    analyser = Analyser(Lexicon())
    fallback = fit_fallback(analyser, cued_examples(analyser, [*sentences, *3 * list(cue_sentences())]), rarest=12)
    fallback.save(shipped("checkpoints") / "malayalam")
    print(f"{len(nouns):,} nouns and {len(fallback.classifier.features):,} features from {len(sentences):,} sentences")


if __name__ == "__main__":
    main()
