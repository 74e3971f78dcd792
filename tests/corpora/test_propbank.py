from collections import Counter
from itertools import pairwise

import pytest

from srl_neural.core.errors import SrlError
from srl_neural.corpora import propbank
from srl_neural.corpora.folder import data_folder
from srl_neural.experiments.ceiling import recall_ceilings

needs_corpora = pytest.mark.skipif(
    not (data_folder() / "treebank/vtb-tagged.txt").exists(), reason="needs srl-neural data fetch"
)


def test_a_missing_corpus_names_the_command(tmp_path, monkeypatch):
    monkeypatch.setenv("SRL_NEURAL_DATA", str(tmp_path))
    with pytest.raises(SrlError, match="srl-neural data fetch"):
        propbank.test_set(0)
    with pytest.raises(SrlError, match="no fold 10"):
        propbank.training_set(10, restored=False)


@needs_corpora
def test_the_benchmark_has_its_stated_size_and_ceiling():
    sentences = [sentence for fold in propbank.FOLDS for sentence in propbank.test_set(fold)]
    assert (len(sentences), sum(len(s.frames[0].arguments) for s in sentences)) == (3391, 8920)
    assert recall_ceilings(sentences) == {"constituents": 87.85, "runs": 91.43}


@needs_corpora
def test_training_data_holds_nothing_of_the_test_fold():
    training = propbank.training_set(3, restored=True)
    # The authors' folds repeat some sentences, so a text may be trained on only as often as the other folds have it.
    intact = Counter(sentence.text for sentence in training if propbank.is_intact(sentence))
    elsewhere = Counter(s.text for fold in propbank.FOLDS if fold != 3 for s in propbank.test_set(fold))
    assert all(intact[sentence.text] == elsewhere[sentence.text] for sentence in propbank.test_set(3))
    for sentence in training:
        (frame,) = sentence.frames
        spans = sorted([frame.predicate, *frame.arguments, *frame.unknown], key=lambda span: span.start)
        assert all(a.end < b.start for a, b in pairwise(spans))
