"""Score a model of raw text on everything that its training leaves out."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from srl_neural.core.sentence import Sentence
from srl_neural.corpora import open_text, propbank, treebank, whole_sentences
from srl_neural.corpora.retyping import lower_case_unpunctuated, without_accents
from srl_neural.corpora.text_corpus import HELD_OUT_FOLD
from srl_neural.evaluation.reliability import reliability
from srl_neural.evaluation.scorer import score
from srl_neural.experiments import layer_scores
from srl_neural.pipeline import Labeller
from srl_neural.training.evaluate import evaluate, predict

Row = tuple[str, str]
_FROM_TEXT = ("words", "predicates")


def _scores(name: str, gold: Sequence[Sentence], system: Sequence[Sentence]) -> Row:
    scores = score(gold, system, ignore_punctuation=True)
    return f"{name}: arguments, predicates", f"{scores.arguments.f1:.2f}, {scores.predicates.f1:.2f}"


def _open_text(labeller: Labeller, split: whole_sentences.Split) -> Iterator[Row]:
    kinds = open_text.by_kind(split)
    labelled = {kind: predict(gold, labeller, _FROM_TEXT) for kind, gold in kinds.items()}
    gold, system = list(chain(*kinds.values())), list(chain(*labelled.values()))
    yield _scores("open text", gold, system)
    for kind in sorted(kinds):
        yield _scores(kind, kinds[kind], labelled[kind])
    for name, retype in {
        "without accents": without_accents,
        "lower case, no punctuation": lower_case_unpunctuated,
    }.items():
        typed = list(map(retype, gold))
        yield _scores(name, typed, predict(typed, labeller, _FROM_TEXT))
    for band in reliability(gold, system, [0.5, 0.6, 0.7, 0.8, 0.9]):
        shares = (100 * band.mean_score, 100 * band.correct / band.arguments, 100 * band.correct / max(band.paired, 1))
        title = f"{band.arguments:,} scores from {band.low}: mean, % correct, % correct of gold predicates"
        yield title, ", ".join(f"{share:.1f}" for share in shares)


def _treebank(labeller: Labeller, sentences: Sequence[Sentence]) -> Iterator[tuple[str, float]]:
    yield (
        "from gold trees: arguments",
        evaluate(sentences, labeller, hide=("predicates",), ignore_punctuation=True).arguments.f1,
    )
    gold = [treebank.join_names(sentence) for sentence in sentences]
    from_text = labeller.label_batch([Sentence(sentence.text) for sentence in gold], trees=True)
    from_words = labeller.label_batch([Sentence.from_words(word.text for word in s.words) for s in gold], trees=True)
    yield "segmentation", layer_scores.segmentation(gold, from_text).f1
    yield "POS, from gold words", layer_scores.word_tags(gold, from_words).f1
    yield "brackets, from text", layer_scores.brackets(gold, from_text).f1
    yield "brackets, from gold words", layer_scores.brackets(gold, from_words).f1
    yield "the same with function tags", layer_scores.brackets(gold, from_words, functions=True).f1


def figures(labeller: Labeller, split: whole_sentences.Split, more: Mapping[str, Sequence[Sentence]]) -> Iterator[Row]:
    """`split` is "dev" for choosing and "test" for publishing. `more` is other labelled text, by name."""
    yield from _open_text(labeller, split)
    whole = whole_sentences.load(split)
    for name, gold in {"treebank sentences": whole, **more}.items():
        yield _scores(name, gold, predict(gold, labeller, _FROM_TEXT))
    yield from ((name, f"{value:.2f}") for name, value in _treebank(labeller, whole))
    if split == "test":
        fold = propbank.test_set(HELD_OUT_FOLD)
        for name, hidden in {"text": _FROM_TEXT, "words and predicate": ("trees",)}.items():
            yield f"PropBank fold, from {name}: arguments", f"{evaluate(fold, labeller, hide=hidden).arguments.f1:.2f}"
