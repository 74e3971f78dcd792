"""A linear classifier over string features. Fitting needs scikit-learn; using one needs only numpy."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

Rows = Sequence[Sequence[str]]
"""The features that are present in each example."""

Floats = NDArray[np.floating[Any]]
Method = Literal["svm", "maxent"]

_HELD_OUT = 5  # calibration holds out one run of examples in five


def softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))


@dataclass
class LinearClassifier:
    labels: list[str]
    features: list[str]
    weights: Floats  # (features + dense columns, labels)
    bias: Floats  # (labels,)
    _index: dict[str, int] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self._index = {feature: row for row, feature in enumerate(self.features)}

    def scores(self, rows: Rows, dense: Floats | None = None) -> Floats:
        """One logit for each example and label. Features that training never saw count for nothing."""
        columns, offsets = _sparse(rows, self._index)
        scores = np.tile(self.bias, (len(rows), 1))
        filled = offsets[:-1] < offsets[1:]
        if len(columns):
            scores[filled] += np.add.reduceat(self.weights[columns], offsets[:-1][filled])
        if dense is not None:
            scores += dense @ self.weights[len(self.features) :]
        return scores

    def probabilities(self, rows: Rows, dense: Floats | None = None) -> Floats:
        return softmax(self.scores(rows, dense))

    def pack(self, name: str) -> tuple[dict[str, Any], dict[str, Floats]]:
        """Settings and arrays to merge into a checkpoint's."""
        arrays = {f"{name}.weights": self.weights, f"{name}.bias": self.bias}
        return {name: {"labels": self.labels, "features": self.features}}, arrays

    @classmethod
    def unpack(cls, name: str, settings: Mapping[str, Any], arrays: Mapping[str, Floats]) -> Self:
        return cls(
            settings[name]["labels"], settings[name]["features"], arrays[f"{name}.weights"], arrays[f"{name}.bias"]
        )


def _sparse(rows: Rows, index: Mapping[str, int]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The columns of all known features, and where each row's columns start."""
    columns, offsets = [], [0]
    for row in rows:
        columns += [index[feature] for feature in row if feature in index]
        offsets.append(len(columns))
    return np.array(columns, dtype=np.int32), np.array(offsets, dtype=np.int32)


def _fit(
    rows: Rows, labels: Sequence[str], dense: Floats | None, method: Method, c: float, seed: int
) -> LinearClassifier:
    from scipy.sparse import csr_matrix, hstack
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LogisticRegression
    from sklearn.svm import LinearSVC

    names, features = sorted(set(labels)), sorted({feature for row in rows for feature in row})
    columns, offsets = _sparse(rows, {feature: column for column, feature in enumerate(features)})
    matrix = csr_matrix((np.ones(len(columns)), columns, offsets), shape=(len(rows), len(features)))
    if dense is not None:
        matrix = hstack([matrix, csr_matrix(dense)], format="csr")
    if len(names) == 1:
        return LinearClassifier(names, features, np.zeros((matrix.shape[1], 1), np.float32), np.zeros(1, np.float32))
    if method == "svm":
        model = LinearSVC(C=c, dual=True, tol=1e-2, random_state=seed % 2**32)
    else:
        model = LogisticRegression(C=c, solver="newton-cg")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "The number of unique classes")
        model.fit(matrix, np.searchsorted(names, labels))
    weights, bias = model.coef_.T, model.intercept_
    if len(names) == 2:  # scikit-learn gives one column, the second label's margin
        weights, bias = np.hstack([-weights, weights]) / 2, np.hstack([-bias, bias]) / 2
    return LinearClassifier(names, features, np.ascontiguousarray(weights, np.float32), bias.astype(np.float32))


def _best_scale(classifier: LinearClassifier, rows: Rows, labels: Sequence[str], dense: Floats | None) -> float:
    """The factor on the scores under which held-out labels are likeliest."""
    scores = classifier.scores(rows, dense)
    truth = np.array(labels)[:, None] == np.array(classifier.labels)

    def likelihood(scale: float) -> float:
        return float(np.log((softmax(scale * scores) * truth).sum(axis=1) + 1e-6).sum())

    return max(np.geomspace(0.5, 8, 25).tolist(), key=likelihood)  # type: ignore[no-any-return]


def fit_classifier(
    rows: Rows,
    labels: Sequence[str],
    *,
    dense: Floats | None = None,
    method: Method = "svm",
    c: float = 1.0,
    seed: int = 1,
    calibrate: bool = True,
) -> LinearClassifier:
    """Fit a linear SVM or an L2 maximum-entropy model. `dense` adds real-valued features, one row an example.

    An SVM's margins are not logits. With `calibrate`, a second fit on four fifths of the examples finds the factor
    that makes them so; no decision changes.
    """
    classifier = _fit(rows, labels, dense, method, c, seed)
    if method != "svm" or not calibrate or len(rows) < 20 * _HELD_OUT:
        return classifier

    def part(chosen: NDArray[np.bool_]) -> tuple[Rows, list[str], Floats | None]:
        places = np.flatnonzero(chosen).tolist()
        return [rows[i] for i in places], [labels[i] for i in places], None if dense is None else dense[chosen]

    held_out = np.arange(len(rows)) // 20 % _HELD_OUT == 0  # runs, since neighbours come from one sentence
    scale = _best_scale(_fit(*part(~held_out), method, c, seed), *part(held_out))
    return replace(classifier, weights=classifier.weights * scale, bias=classifier.bias * scale)
