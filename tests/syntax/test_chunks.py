import pytest

from srl_neural import Argument, Frame, Sentence
from srl_neural.formats import trees
from srl_neural.models.nn.crf import UNKNOWN
from srl_neural.models.word_clusters import load_clusters
from srl_neural.syntax.chunks import Chunker
from srl_neural.training.recipes.gold_tags import gold_tags

TREE = trees.parse("(S (NP-SUB (Np-H Lan)) (VP (R đã) (V-H gửi) (PP-LOC (E-H tới) (NP (L các) (N-H trường)))) (. .))")


@pytest.fixture(scope="module")
def clusters():
    return load_clusters()


@pytest.mark.parametrize(
    ("granularity", "after"),
    [("constituents", [(3, 6)]), ("pieces", [(3, 4), (4, 6)]), ("words", [(3, 4), (4, 5), (5, 6)])],
)
def test_units_surround_the_predicate(clusters, granularity, after):
    chunks = Chunker(TREE, clusters, granularity).chunks(2, 3, 80)
    assert (chunks.ranges, chunks.verb) == ([(0, 1), (1, 2), (2, 3), *after], 2)
    last = chunks.features(-1)
    assert (last["function_tag"], last["path"], last["opening_word"]) == ("LOC", "PP↑VP↓V", "tới")
    assert (last["head_word"], last["head_cluster"]) == ("trường", clusters.cluster("trường"))


def test_only_the_nearest_units_are_in_reach(clusters):
    chunks = Chunker(TREE, clusters, "words").chunks(2, 3, 1)
    assert (chunks.ranges, chunks.verb) == ([(1, 2), (2, 3), (3, 4)], 1)


def test_gold_tags_mask_unknown_names_and_need_whole_units():
    sentence = Sentence.from_tree(TREE)
    frame = Frame(sentence.span(2, 3), (Argument("Arg2", *sentence.span(4, 6)),), (sentence.span(0, 1),))
    assert gold_tags(sentence, frame, [(0, 1), (2, 3), (3, 6)], ["Arg2"]).tolist() == [UNKNOWN, 0, 0]
    assert gold_tags(sentence, frame, [(0, 1), (3, 4), (4, 5), (5, 6)], ["Arg2"]).tolist() == [UNKNOWN, 0, 1, 2]
