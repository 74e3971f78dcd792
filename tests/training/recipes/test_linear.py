import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from srl_neural.core.errors import SrlError
from srl_neural.core.sentence import Sentence
from srl_neural.corpora.labelled import load_gold
from srl_neural.formats.trees import parse
from srl_neural.models.loading import load_model
from srl_neural.training.evaluate import evaluate
from srl_neural.training.recipes.linear import LinearRecipe, examples
from srl_neural.training.run import train

GOLD = load_gold(Path(__file__).parents[2] / "fixtures" / "columns.txt")
NEW = Sentence.from_tree(parse("(S (NP-SUB (Np-H Lan)) (VP (V-H mua) (NP-DOB (N-H hoa))) (. .))"))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("svm")
    train("svm", path, data=GOLD)
    return path


@pytest.mark.parametrize(
    "settings",
    [
        {"classifier": "maxent", "c": 10},
        {"strategy": "2-step", "extraction": "node-mapping"},
        {"word_vectors": True, "unique_core_roles": True, "c": [1e-6, 1]},
    ],
)
def test_each_variant_learns_and_reloads(settings, tmp_path):
    model = train(LinearRecipe(kind="linear", **settings), tmp_path, data=GOLD * 3)
    assert evaluate(GOLD, model).arguments.f1 == 100
    assert load_model(tmp_path).label([*GOLD, NEW]) == model.label([*GOLD, NEW])


def test_it_finds_predicates_and_gives_probabilities(folder):
    (frame,) = load_model(folder).label([NEW])[0].frames
    assert frame.predicate.text == "mua"
    assert [(a.role, a.text) for a in frame.arguments] == [("Arg0", "Lan"), ("Arg1", "hoa")]
    assert all(0 < a.score <= 1 for a in frame.arguments)


def test_nothing_to_label_gives_no_frames(folder):
    model = load_model(folder)
    assert model.label([]) == []
    assert model.label([replace(NEW, predicates_given=True)])[0].frames == ()


def test_a_sentence_without_a_tree_is_refused(folder):
    with pytest.raises(SrlError, match="needs a tree"):
        load_model(folder).label([Sentence("Lan mua hoa.")])


def test_a_phrase_of_unknown_role_is_no_example(folder):
    frame = GOLD[0].frames[0]
    masked = replace(GOLD[0], frames=(frame._replace(arguments=frame.arguments[1:], unknown=(GOLD[0].span(0, 1),)),))
    assert examples([masked], load_model(folder).featuriser)[0].roles == ["ArgM-TMP", "Arg1"]


def test_labelling_needs_only_numpy(folder):
    code = (
        "import sys, pathlib; from srl_neural.models.loading import load_model;"
        "load_model(pathlib.Path(sys.argv[1])).label([]); print({'sklearn', 'scipy', 'torch'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, folder], text=True).strip() == "set()"
