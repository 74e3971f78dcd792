import numpy as np
import pytest

from srl_neural.models.linear.classifier import LinearClassifier, fit_classifier


@pytest.mark.parametrize("method", ["svm", "maxent"])
@pytest.mark.parametrize("labels", ["a", "ab", "abc"])
def test_it_learns_and_survives_packing(method, labels):
    rows = [[f"is={label}", "always"] for label in labels]
    classifier = fit_classifier(rows * 5, list(labels) * 5, method=method)
    again = LinearClassifier.unpack("x", *classifier.pack("x"))
    assert [again.labels[column] for column in again.scores(rows).argmax(axis=1)] == list(labels)
    assert np.array_equal(again.scores([[], rows[0], ["new"]])[[0, 2]], [again.bias] * 2)


def test_an_svms_probabilities_are_calibrated():
    labels = list("aaaabaaaaaaaaacaaaaa") * 50
    assert fit_classifier([["x"]] * 1000, labels).probabilities([["x"]])[0, 0] == pytest.approx(0.9, abs=0.04)
