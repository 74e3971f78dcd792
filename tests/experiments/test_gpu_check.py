import pytest

from srl_neural.experiments.gpu_check import TINY, check


def test_the_check_passes_on_the_cpu():
    pytest.importorskip("transformers")
    report, failures = check("cpu", TINY, lambda _: None)
    assert failures == [], report
    assert report.count("| constituents, ") == 3 and report.count("| text, BERT") == 1
