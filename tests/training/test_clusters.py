import lzma
import random
import unicodedata

import numpy as np
import pytest

from srl_neural.core.errors import SrlError
from srl_neural.models.word_clusters import load_clusters, save_clusters
from srl_neural.syntax.clusters import UNKNOWN
from srl_neural.training.clusters import train_clusters
from srl_neural.training.word_joining import Lexicon, tokens


def test_listed_words_are_joined_longest_first():
    lexicon = Lexicon(["hợp tác", "hợp_tác_xã", "xã viên", "mới toanh lạ"])
    assert list(lexicon.join(tokens("Hợp tác xã viên, mới toanh"))) == ["hợp tác xã", "viên", ",", "mới", "toanh"]


def test_training_joins_collocations_and_is_repeatable(tmp_path):
    pytest.importorskip("gensim")
    rng = random.Random(0)
    words = [*(f"w{number}" for number in range(200)), "bươm bướm"]
    text = "\n".join(" ".join(rng.choices(words, k=20)) for _ in range(200))
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    (tmp_path / "a.txt.xz").write_bytes(lzma.compress(unicodedata.normalize("NFD", text).encode()))
    clusters = train_clusters([tmp_path / "a.txt"], epochs=1)
    assert clusters.vectors.shape == (201, 50)
    assert clusters.cluster("Bươm_bướm") < UNKNOWN == clusters.cluster("bướm")
    save_clusters(train_clusters([tmp_path / "a.txt.xz"], epochs=1), tmp_path)
    again = load_clusters(tmp_path)
    assert np.array_equal(again.vectors, clusters.vectors) and np.array_equal(again.ids, clusters.ids)


@pytest.mark.parametrize(("name", "message"), [("a.txt", "too little text"), ("a.xz", r"not a whole \.xz")])
def test_unusable_text_is_refused(name, message, tmp_path):
    pytest.importorskip("gensim")
    (tmp_path / name).write_text("ha ha ha ha ha ha ha ha")
    with pytest.raises(SrlError, match=message):
        train_clusters([tmp_path / name])


def test_the_shipped_clusters_group_like_words():
    clusters = load_clusters()
    assert clusters.cluster("học sinh") == clusters.cluster("sinh viên") != clusters.cluster("không")
