import pytest

from srl_neural import Sentence
from srl_neural.corpora import propbank, treebank, whole_sentences
from srl_neural.corpora.folder import data_folder
from srl_neural.corpora.text_corpus import text_corpus
from srl_neural.experiments import layer_scores as layers
from srl_neural.formats import trees


def sentence(tree):
    return Sentence.from_tree(trees.parse(tree))


def test_a_name_becomes_one_word():
    split = sentence("(S (NP-SUB *E*) (VP (V-H thăm) (NP-PN (NNP Hội) (NNP An)) (NP (N-H mai))))")
    joined = treebank.join_names(split)
    assert (joined.text, [word.text for word in joined.words]) == (split.text, ["thăm", "Hội An", "mai"])
    assert joined == sentence("(S (NP-SUB *E*) (VP (V-H thăm) (NP-PN (NNP Hội_An)) (NP (N-H mai))))")
    assert layers.segmentation([joined], [split]) == (2, 4, 3)
    assert layers.brackets([joined], [split]) == (4, 4, 4)


def test_held_out_text_is_found_in_any_spelling():
    held = treebank.HeldOut(
        [Sentence("*E* Hoà đi học rất sớm"), Sentence("đi"), Sentence("một hai ba bốn năm sáu bảy tám chín mười trăm")]
    )
    assert "Hôm qua , hòa đi_học rất sớm." in held
    assert "Đi!" in held
    assert "Nam đi chợ." not in held
    assert held.resembles("không hai ba bốn năm sáu bảy tám chín mười trăm")


@pytest.mark.skipif(not (data_folder() / "treebank").exists(), reason="needs the corpora")
def test_training_text_holds_nothing_that_is_scored():
    corpus, test = text_corpus(), whole_sentences.load("test")
    assert (len(test), sum(len(s.frames) for s in test)) == (297, 944)
    training = "\n".join(s.text for s in [*corpus.labelled, *corpus.unlabelled])
    assert not [s.text for s in [*test, *corpus.dev, *propbank.test_set(0)] if len(s.text) > 20 and s.text in training]
