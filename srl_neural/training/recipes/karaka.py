"""Training the fallback, from the paper's three columns or from labelled sentences."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from pydantic import PositiveFloat

from srl_neural.core.errors import ConfigError
from srl_neural.core.files import read_lines
from srl_neural.core.iob import to_tags
from srl_neural.core.sentence import Sentence
from srl_neural.malayalam import role_columns
from srl_neural.malayalam.analyser import Analyser
from srl_neural.malayalam.fallback import Fallback, word_features
from srl_neural.malayalam.lexicon import Lexicon
from srl_neural.malayalam.model import KarakaModel
from srl_neural.malayalam.phrases import chunk
from srl_neural.malayalam.role_columns import Example
from srl_neural.malayalam.tagger import tag
from srl_neural.models.linear.classifier import fit_classifier
from srl_neural.training.recipes.base import Recipe, Run


def fit_fallback(
    analyser: Analyser, examples: Iterable[Example], *, c: float = 1.0, seed: int = 1, rarest: int = 1
) -> Fallback:
    """Fit the SVM on the words of all phrases but verbs, with the features that occur at least `rarest` times."""
    rows, labels = [], []
    for sentence, tags in examples:
        tokens = tag(analyser, sentence)
        for phrase in chunk(tokens):
            for index in range(phrase.first, phrase.last) if phrase.kind in ("noun", "open") else ():
                rows.append(word_features(tokens, phrase, index))
                labels.append(tags[index])
    if not set(labels) - {"O"}:
        raise ConfigError("the training data gives no word a role, outside its verbs")
    counts = Counter(feature for row in rows for feature in row)
    rows = [[feature for feature in row if counts[feature] >= rarest] for row in rows]
    return Fallback(fit_classifier(rows, labels, c=c, seed=seed))


def _example(analyser: Analyser, sentence: Sentence) -> Example:
    """A labelled sentence with one role for each word. Where arguments nest, the inner one has it."""
    sentence = replace(sentence, words=tuple(token.word for token in tag(analyser, sentence)))
    arguments = sorted((a for frame in sentence.frames for a in frame.arguments), key=lambda a: a.start - a.end)
    return Example(sentence, to_tags([(a.role, *sentence.word_range(a)) for a in arguments], len(sentence.words)))


class KarakaRecipe(Recipe):
    kind: Literal["karaka"] = "karaka"
    columns: tuple[Path, ...] = ()
    c: PositiveFloat = 1.0

    def fit(self, sentences: Sequence[Sentence] | None, run: Run) -> KarakaModel:
        if run.fold is not None or run.start_from is not None:
            raise ConfigError("the Malayalam fallback trains on your files alone: it takes no --fold or --start-from")
        if not sentences and not self.columns:
            raise ConfigError(
                "name your three-column files under 'columns' in the config, or labelled ones after --data"
            )
        lexicon = Lexicon()
        analyser = Analyser(lexicon)
        examples = [example for path in self.columns for example in role_columns.read(read_lines(path), str(path))]
        examples += [_example(analyser, sentence) for sentence in sentences or ()]
        return KarakaModel(lexicon, fit_fallback(analyser, examples, c=self.c, seed=self.seed))
