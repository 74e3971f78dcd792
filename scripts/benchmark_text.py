"""Score models of raw text on everything that their training leaves out."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

import srl_neural
from srl_neural import Labeller, Sentence
from srl_neural.corpora import propbank, treebank, whole_sentences
from srl_neural.corpora.text_corpus import HELD_OUT_FOLD
from srl_neural.experiments import layer_scores as layers
from srl_neural.formats.reading import read_file
from srl_neural.training.evaluate import evaluate


def figures(labeller: Labeller, extra: Sequence[Path]) -> Iterator[tuple[str, float]]:
    test = whole_sentences.load("test")
    sets = {"dev": whole_sentences.load("dev"), "test": test}
    for name, gold in (sets | {path.stem: list(read_file(path, "jsonl")) for path in extra}).items():
        scores = evaluate(gold, labeller, hide=("words", "predicates"), ignore_punctuation=True)
        yield f"{name}, from text: arguments", scores.arguments.f1
        yield f"{name}, from text: predicates", scores.predicates.f1
    yield (
        "test, from gold trees: arguments",
        evaluate(test, labeller, hide=("predicates",), ignore_punctuation=True).arguments.f1,
    )
    fold = propbank.test_set(HELD_OUT_FOLD)
    yield "PropBank fold, from text: arguments", evaluate(fold, labeller, hide=("words", "predicates")).arguments.f1
    yield "PropBank fold, from words and predicate: arguments", evaluate(fold, labeller, hide=("trees",)).arguments.f1

    gold = [treebank.join_names(sentence) for sentence in test]
    from_text = labeller.label_batch([Sentence(sentence.text) for sentence in gold], trees=True)
    from_words = labeller.label_batch([Sentence.from_words(word.text for word in s.words) for s in gold], trees=True)
    yield "test: segmentation", layers.segmentation(gold, from_text).f1
    for source, system in {"text": from_text, "gold words": from_words}.items():
        yield f"test, from {source}: POS", layers.word_tags(gold, system).f1
        yield f"test, from {source}: brackets", layers.brackets(gold, system).f1
    yield "test, from gold words: brackets with function tags", layers.brackets(gold, from_words, functions=True).f1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", type=Path, help="model folders; with none, the embedded model")
    parser.add_argument("--gold", action="append", type=Path, default=[], help="more labelled text, as JSON Lines")
    parser.add_argument("--precision", default="auto")
    options = parser.parse_args()
    for path in options.models or [None]:
        print(f"\n| {path or 'embedded'} | F1 |\n| --- | --- |")
        for name, value in figures(srl_neural.load(path, precision=options.precision), options.gold):
            print(f"| {name} | {value:.2f} |", flush=True)


if __name__ == "__main__":
    main()
