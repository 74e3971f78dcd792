"""Training each kind of network on a small corpus of generated sentences."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace
from itertools import product

import pytest
import torch

import srl_neural
from srl_neural import Argument, Frame, Sentence
from srl_neural.core.files import shipped
from srl_neural.formats import jsonl, trees
from srl_neural.models.checkpoint import WEIGHTS
from srl_neural.training import loop
from srl_neural.training.config import load_config
from srl_neural.training.evaluate import evaluate
from srl_neural.training.recipes.chunk.recipe import ChunkRecipe
from srl_neural.training.recipes.text.recipe import TextRecipe
from srl_neural.training.run import train

SMALL = {"size": 32, "layers": 1, "dropout": 0.1}
QUICK = {"epochs": 6, "batch_size": 48, "learning_rate": 1e-2, "threads": 1, "precision": "float32"}


def proposition(who, verb, what, when):
    time = f"(NP-TMP (N-H {when}))" if when else ""
    sentence = Sentence.from_tree(
        trees.parse(f"(S {time} (NP-SUB (Np-H {who})) (VP (V-H {verb}) (NP-DOB (L các) (N-H {what}))))")
    )
    at = int(bool(when))
    spans = [("When", 0, 1)] * at + [("Doer", at, at + 1), ("Thing", at + 2, at + 4)]
    arguments = tuple(Argument(role, *sentence.span(a, b)) for role, a, b in spans)
    return replace(sentence, frames=(Frame(sentence.span(at + 1, at + 2), arguments),), predicates_given=True)


ALL = [
    proposition(*parts)
    for parts in product(
        ["Nam", "Lan", "Huy"], ["mua", "bán", "sửa"], ["xe", "máy_tính", "bàn"], ["", "hôm_qua", "sáng_nay"]
    )
]
TEST, TRAIN = ALL[::7], [sentence for index, sentence in enumerate(ALL) if index % 7]


def chunk_recipe(tagger="bilstm", **network):
    return ChunkRecipe(network={"tagger": SMALL | {"type": tagger}, **network}, training=QUICK)


@pytest.mark.parametrize(
    "recipe",
    [
        chunk_recipe(),
        chunk_recipe("transformer"),
        chunk_recipe(units="words", without=("function_tags", "clusters")),
        chunk_recipe(units="pieces", members=2, linear_share=0.3, unique_core_roles=True),
    ],
)
def test_a_tagger_learns_a_users_roles_and_opens_again(recipe, tmp_path):
    train(recipe, tmp_path, data=TRAIN, device="cpu", progress=False)
    assert evaluate(TEST, srl_neural.load(tmp_path, device="cpu")).arguments.f1 == 100


def test_a_tagger_of_trees_trains_and_labels_without_trees(tmp_path):
    bare = [replace(sentence, words=(), tree=None) for sentence in TRAIN]
    train(chunk_recipe(units="words"), tmp_path, data=bare, start_from="default", progress=False)
    [frame] = srl_neural.load(tmp_path).label("Lan mua các xe")[0].frames
    assert [(a.role, a.text) for a in frame.arguments] == [("Doer", "Lan"), ("Thing", "các xe")]


def test_the_embedded_model_learns_new_roles_from_text(tmp_path):
    recipe = load_config("finetune").model_copy(
        update={"training": loop.Schedule(**QUICK | {"epochs": 3, "learning_rate": 2e-3})}
    )
    train(recipe, tmp_path, data=[replace(s, words=(), tree=None) for s in TRAIN], progress=False)
    assert evaluate(TEST, srl_neural.load(tmp_path), hide=("words", "predicates")).arguments.f1 > 90


def test_a_killed_run_resumes_to_the_same_weights(tmp_path, monkeypatch):
    recipe = chunk_recipe().model_copy(update={"held_out": 0.4})
    train(recipe, tmp_path / "whole", data=TRAIN, device="cpu", progress=False)
    step, steps = loop._State.step, []

    def dying(state, *arguments):
        steps.append(state.position.epoch)
        if len(steps) == 11:
            raise KeyboardInterrupt
        step(state, *arguments)

    monkeypatch.setattr(loop._State, "step", dying)
    monkeypatch.setattr(loop, "_SAVE_SECONDS", 0)
    monkeypatch.setattr(loop, "_SAVE_RATIO", 0)
    with pytest.raises(KeyboardInterrupt):
        train(recipe, tmp_path / "cut", data=TRAIN, device="cpu", progress=False)
    train(recipe, tmp_path / "cut", data=TRAIN, device="cpu", progress=False)
    assert steps[11] == steps[10] > 0
    assert (tmp_path / "cut" / WEIGHTS).read_bytes() == (tmp_path / "whole" / WEIGHTS).read_bytes()


def test_training_stops_early_and_keeps_the_best_epoch(tmp_path):
    class Objective(torch.nn.Linear):
        def forward(self, batch):
            return self.weight.sum()

    objective, scores, weights = Objective(1, 1, bias=False), iter([10, 50, 40, 30, 90]), []

    def validate():
        weights.append(objective.weight.item())
        return next(scores)

    run = loop.Run(workspace=tmp_path, progress=False)
    loop.fit(objective, lambda *_: [[0]], validate, loop.Schedule(patience=2), run, name="n", seed=1)
    assert len(set(weights)) == 4
    assert objective.weight.item() == weights[1]


def test_training_leaves_the_callers_seed_and_threads(tmp_path):
    before = torch.get_rng_state(), torch.get_num_threads()
    train(chunk_recipe(), tmp_path, data=TRAIN[:9], progress=False)
    assert torch.equal(torch.get_rng_state(), before[0])
    assert torch.get_num_threads() == before[1]


def test_two_processes_train_one_model(tmp_path):
    (tmp_path / "data.jsonl").write_text("".join(map(jsonl.dumps, TRAIN)), encoding="utf-8")
    (tmp_path / "c.toml").write_text('kind = "chunks"\n[training]\nepochs = 5\nbatch_size = 48\nthreads = 1\n')
    launch = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--rdzv-backend=c10d"]
    launch += [
        "--rdzv-endpoint=127.0.0.1:0",
        "--local-addr=127.0.0.1",
        str(shipped("configs").parent / "scripts/train.py"),
    ]
    options = ["c.toml", "--data", "data.jsonl", "--output", "model", "--device", "cpu"]
    subprocess.run(
        [*launch, *options],
        cwd=tmp_path,
        check=True,
        timeout=300,
        env=os.environ | {"GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo"},
    )
    assert sorted(path.name for path in (tmp_path / "model").iterdir()) == [
        "README.md",
        "model.json",
        "training.json",
        WEIGHTS,
    ]
    assert evaluate(TEST, srl_neural.load(tmp_path / "model")).arguments.f1 == 100


@pytest.fixture
def slow_encoder(tmp_path):
    """A tiny encoder with a window of 20 pieces and PhoBERT's tokenizer, which gives no word IDs."""
    transformers = pytest.importorskip("transformers")
    letters = sorted({c for sentence in ALL for c in sentence.text if c != " "})
    (tmp_path / "vocab.txt").write_text("".join(f"{c} 1\n{c}@@ 1\n" for c in letters), encoding="utf-8")
    (tmp_path / "bpe.codes").write_text("", encoding="utf-8")
    tokenizer = transformers.PhobertTokenizer(str(tmp_path / "vocab.txt"), str(tmp_path / "bpe.codes"))
    assert not tokenizer.is_fast
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    config = transformers.RobertaConfig(vocab_size=len(tokenizer), max_position_embeddings=24, **sizes)
    torch.manual_seed(0)
    transformers.RobertaModel(config).save_pretrained(tmp_path / "encoder")
    tokenizer.save_pretrained(tmp_path / "encoder")
    return tmp_path / "encoder"


def test_any_encoder_trains_past_its_window_and_is_stored_whole(slow_encoder, tmp_path):
    heads = {"word_size": 32, "unit_size": 32, "parser_size": 16, "tagger": SMALL}
    recipe = TextRecipe(encoder={"name": str(slow_encoder)}, heads=heads, training=QUICK | {"epochs": 12})
    train(recipe, tmp_path / "model", data=TRAIN, progress=False)
    shutil.rmtree(slow_encoder)
    labeller = srl_neural.load(tmp_path / "model")
    assert evaluate(TEST, labeller, hide=("trees",)).arguments.f1 > 90
    text = " ".join(sentence.text for sentence in ALL)
    assert labeller.label_sentence(text).words[-1].end == len(text)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_a_model_trained_on_a_gpu_loads_on_a_cpu(tmp_path):
    recipe = ChunkRecipe(network={"tagger": SMALL}, training=QUICK | {"precision": "auto"})
    train(recipe, tmp_path, data=TRAIN, device="cuda", start_from="default", progress=False)
    assert evaluate(TEST, srl_neural.load(tmp_path, device="cpu")).arguments.f1 == 100
