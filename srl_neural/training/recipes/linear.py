"""Training the SVM and MaxEnt labellers."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress, pairwise
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, field_validator

from srl_neural.core.errors import SrlError
from srl_neural.core.sentence import Sentence
from srl_neural.corpora import propbank
from srl_neural.evaluation.scores import Counts, total
from srl_neural.models.linear.classifier import LinearClassifier, Method, fit_classifier
from srl_neural.models.linear.model import NO_ROLE, Featuriser, LinearModel
from srl_neural.syntax.clusters import WordClusters
from srl_neural.syntax.feature_sets import FEATURE_SETS
from srl_neural.syntax.features import FEATURES, Candidate
from srl_neural.training.recipes.base import Recipe, Run
from srl_neural.training.recipes.tree_corpus import clusters_for, with_missing_trees

_INNER_FOLDS = 3
_WITHOUT_CLUSTERS = {"predicate_cluster": "predicate", "head_cluster": "head_word"}  # what stands in for each


class Example(NamedTuple):
    """One predicate's candidates with their gold roles."""

    candidates: list[Candidate]
    roles: list[str]
    arguments: int  # also those that no candidate covers


def examples(sentences: Iterable[Sentence], featuriser: Featuriser) -> list[Example]:
    made = []
    for sentence in sentences:
        for frame, found in zip(sentence.frames, featuriser.frame_candidates(sentence), strict=True):
            gold = {sentence.word_range(argument): argument.role for argument in frame.arguments}
            unknown = {word for span in frame.unknown for word in range(*sentence.word_range(span))}
            found = [c for c in found if unknown.isdisjoint(range(c.node.start, c.node.end))]
            made.append(Example(found, [gold.get((c.node.start, c.node.end), NO_ROLE) for c in found], len(gold)))
    return made


def count_correct(model: LinearModel, test: Sequence[Example]) -> Counts:
    chosen = model.choose([example.candidates for example in test])
    return total(
        Counts(sum(example.roles[c.candidate] == c.role for c in choices), len(choices), example.arguments)
        for example, choices in zip(test, chosen, strict=True)
    )


class LinearRecipe(Recipe):
    kind: str = "linear"
    classifier: Method = "svm"
    strategy: Literal["1-step", "2-step"] = "1-step"
    extraction: Literal["algorithm-1", "node-mapping"] = "algorithm-1"
    features: tuple[str, ...] = Field(tuple(sorted(FEATURE_SETS["phi15"])), min_length=1)
    c: tuple[Annotated[float, Field(gt=0, allow_inf_nan=False)], ...] = Field((1.0,), min_length=1)
    word_vectors: bool = False
    unique_core_roles: bool = False
    restored: bool = False
    clusters: Path | None = None

    @field_validator("features", mode="before")
    @classmethod
    def _expand_set(cls, value: object) -> object:
        if isinstance(value, str) and value not in FEATURE_SETS:
            raise ValueError(f"{value!r} is not one of phi0 to phi16, or a list of features")
        return sorted(FEATURE_SETS[value]) if isinstance(value, str) else value

    @field_validator("features")
    @classmethod
    def _check_features(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        if unknown := [name for name in names if name not in FEATURES]:
            raise ValueError(f"{unknown[0]!r} is not one of {', '.join(FEATURES)}")
        return tuple(sorted(set(names)))

    @field_validator("c", mode="before")
    @classmethod
    def _allow_one_value(cls, value: object) -> object:
        return value if isinstance(value, list | tuple) else [value]

    def featuriser(self, clusters: WordClusters) -> Featuriser:
        features = self.features
        if not clusters.words:
            if self.word_vectors:
                raise SrlError("the corpus is not Vietnamese, so word_vectors needs `clusters` of its own language")
            features = tuple(sorted({_WITHOUT_CLUSTERS.get(name, name) for name in features}))
        return Featuriser(clusters, features, self.extraction, self.word_vectors)

    def fit(self, sentences: Sequence[Sentence] | None, run: Run) -> LinearModel:
        if run.start_from:
            raise SrlError("an SVM or MaxEnt model always trains afresh: leave out --start-from")
        language = self.language_of(sentences)
        if sentences is None:
            sentences = propbank.training_set(run.fold, restored=self.restored)
        featuriser = self.featuriser(clusters_for(language, self.clusters))
        training, dev = (examples(with_missing_trees(part, language), featuriser) for part in (sentences, run.dev))
        c = self._best_c(training, dev, featuriser)
        model = replace(self.fit_examples(training, featuriser, c, calibrate=True), language=language)
        run.scores["C"] = c
        if dev:
            run.scores["F1 on the development data"] = count_correct(model, dev).f1
        return model

    def _best_c(self, training: Sequence[Example], dev: Sequence[Example], featuriser: Featuriser) -> float:
        """Choose among the values of `c` on `dev`, or without it by cross-validation inside the training data."""
        if dev and len(self.c) > 1:
            return max(self.c, key=lambda c: count_correct(self.fit_examples(training, featuriser, c), dev).f1)
        useful = [index for index, example in enumerate(training) if any(example.roles)]
        if len(self.c) == 1 or len(useful) < _INNER_FOLDS:
            return self.c[0]
        cuts = [0, *(useful[len(useful) * k // _INNER_FOLDS] for k in range(1, _INNER_FOLDS)), len(training)]

        def f1(c: float) -> float:
            return total(
                count_correct(self.fit_examples([*training[:a], *training[b:]], featuriser, c), training[a:b])
                for a, b in pairwise(cuts)
            ).f1

        return max(self.c, key=f1)

    def fit_examples(
        self, training: Sequence[Example], featuriser: Featuriser, c: float, *, calibrate: bool = False
    ) -> LinearModel:
        found = [candidate for example in training for candidate in example.candidates]
        roles = [role for example in training for role in example.roles]
        if not any(roles):
            raise SrlError("nothing to learn: no argument of the training data is a constituent of its tree")

        def fitted(chosen: Sequence[Candidate], labels: Sequence[str]) -> LinearClassifier:
            rows, dense = featuriser.rows(chosen), featuriser.dense(chosen)
            return fit_classifier(
                rows, labels, dense=dense, method=self.classifier, c=c, seed=self.seed, calibrate=calibrate
            )

        if self.strategy == "1-step" or all(roles):
            return LinearModel(featuriser, fitted(found, roles), None, self.unique_core_roles)
        identifier = fitted(found, [role and "argument" for role in roles])
        classifier = fitted(list(compress(found, roles)), list(filter(None, roles)))
        return LinearModel(featuriser, classifier, identifier, self.unique_core_roles)
