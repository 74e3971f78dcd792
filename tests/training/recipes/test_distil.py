"""The embedded model's recipe from end to end, in miniature, with the embedded model as its own teacher."""

from dataclasses import replace

import numpy as np

import srl_neural
from srl_neural import Sentence
from srl_neural.core.files import shipped
from srl_neural.corpora import plain_text
from srl_neural.corpora.text_corpus import TextCorpus
from srl_neural.corpora.treebank import HeldOut
from srl_neural.training.recipes.distil import recipe as distil_recipe
from srl_neural.training.recipes.distil.doubts import ignore_contradicted_edges
from srl_neural.training.recipes.text.examples import Example
from srl_neural.training.run import train


def test_a_student_learns_its_teachers_frames_and_never_sees_held_out_text(tmp_path, monkeypatch):
    texts = [
        f"{who} {verb} {what}."
        for who in ("Mẹ", "Bà", "Anh ấy", "Chị tôi")
        for verb in ("mua", "bán", "sửa")
        for what in ("cái xe cũ", "một căn nhà", "chiếc quạt")
    ]
    teacher = srl_neural.load(device="cpu")
    gold = teacher.label_batch([Sentence(text) for text in texts[1:26]], trees=True)
    corpus = TextCorpus(
        gold[:20],
        [replace(s, frames=()) for s in gold[20:]],
        gold[:5],
        HeldOut([Sentence(texts[0]), Sentence("Bà nuôi con mèo.")]),
        {"news": [replace(s, words=(), tree=None) for s in gold[:8]]},
    )
    monkeypatch.setattr(distil_recipe, "text_corpus", lambda exclude: corpus)
    monkeypatch.setattr(distil_recipe.treebank, "sentences", lambda: dict(enumerate(gold)))
    monkeypatch.setattr(distil_recipe.propbank, "training_set", lambda *_, **__: gold[:3])
    monkeypatch.setattr(plain_text, "_treebank_text", lambda _: ())
    monkeypatch.setattr(plain_text, "source_paragraphs", lambda _: iter(()))
    (tmp_path / "text.txt").write_text("\n".join([*texts, *["Hôm qua, bà nuôi con mèo."] * 3]), encoding="utf-8")
    small = {"size": 32, "layers": 1, "dropout": 0.0}
    schedule = {"epochs": 12, "patience": 12, "batch_size": 64, "learning_rate": 1e-2, "threads": 1}
    recipe = distil_recipe.DistilRecipe(
        teacher=shipped("checkpoints") / "default",
        texts=[tmp_path / "text.txt"],
        teacher_size=8,
        student=small,
        heads={"word_size": 32, "unit_size": 32, "parser_size": 16, "tagger": small},
        training=schedule,
        trees={"network": {"tagger": small}, "training": schedule},
    )
    train(recipe, tmp_path / "model", device="cpu", progress=False)

    student = srl_neural.load(tmp_path / "model", device="cpu")
    [wanted] = teacher.label(texts[0], trees=True)
    for found in (student.label(texts[0])[0], student.label_batch([wanted])[0]):
        assert [a[:4] for a in found.frames[0].arguments] == [a[:4] for a in wanted.frames[0].arguments]
    assert "mèo" not in student.model.network.encoder.ids


def test_the_teachers_word_edges_count_unless_the_treebank_always_cuts_the_other_way():
    def example(text):
        words = text.split()
        firsts = np.cumsum([0, *(word.count("_") + 1 for word in words[:-1])])
        tokens = text.replace("_", " ").split()
        return Example(tokens, firsts, np.zeros(len(words), np.int64), np.ones(len(tokens), np.float32))

    gold = [example("học_sinh đi học"), example("đi_học ở nhà")]
    taught = [example("học sinh đi học"), example("ở_nhà máy_bay"), example("ừ")]
    ignore_contradicted_edges(taught, gold)
    assert [list(e.start_weights) for e in taught] == [[1, 0, 1, 1], [1, 0, 1, 1], [1]]
