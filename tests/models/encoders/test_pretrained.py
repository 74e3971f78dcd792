"""Tiny random models of the architectures that differ from BERT."""

import pytest
import torch

import srl_neural
from srl_neural.core.errors import SrlError
from srl_neural.experiments.generated import generated_corpus, save_random_encoder

transformers = pytest.importorskip("transformers")
from srl_neural.models.encoders.pretrained import PretrainedEncoder  # noqa: E402

SIZES = {"hidden_size": 16, "num_hidden_layers": 4, "num_attention_heads": 2, "intermediate_size": 16, "vocab_size": 99}
SPECIAL = {"pad_token_id": 0, "bos_token_id": 2, "cls_token_id": 2, "eos_token_id": 3, "sep_token_id": 3}


def saved(folder, config):
    save_random_encoder(folder, 16, 1)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    return str(folder)


@pytest.mark.parametrize("layers", [1, 2])
def test_modernbert_keeps_its_first_layers_and_is_stored(layers, tmp_path):
    encoder = PretrainedEncoder.download(saved(tmp_path, transformers.ModernBertConfig(**SIZES, **SPECIAL)), layers)
    again = PretrainedEncoder.from_description(encoder.describe()).eval()
    again.load_state_dict(encoder.state_dict())
    assert len(again.model.layers) == layers
    assert torch.equal(again([["Nam", "mua", "xe"]]), encoder([["Nam", "mua", "xe"]]))


def test_albert_trains_whole_and_refuses_to_freeze_shared_layers(tmp_path):
    name = saved(tmp_path, transformers.AlbertConfig(**SIZES, embedding_size=8))
    assert any(parameter.requires_grad for parameter in PretrainedEncoder.download(name, 2).parameters())
    with pytest.raises(SrlError, match="share their weights"):
        PretrainedEncoder.download(name, frozen_layers=2)


def test_what_cannot_work_is_refused_in_one_line(tmp_path):
    with pytest.raises(SrlError, match=r"only 4 layers$"):
        PretrainedEncoder.download(saved(tmp_path, transformers.BertConfig(**SIZES)), frozen_layers=5)
    transformers.T5Config().save_pretrained(tmp_path)
    with pytest.raises(SrlError, match="decoder"):
        PretrainedEncoder.download(str(tmp_path))


@pytest.mark.parametrize(("language", "read"), [("vi", ['n"t', "hòa"]), ("en", ["n't", "hoà"])])
def test_only_vietnamese_is_respelt_also_after_storing(language, read, tmp_path, monkeypatch):
    save_random_encoder(tmp_path, 16, 1)
    encoder = PretrainedEncoder.from_description(
        PretrainedEncoder.download(str(tmp_path), language=language).describe()
    )
    seen = []
    monkeypatch.setattr(encoder.tokenizer, "encode", lambda text, **_: seen.append(text.strip()) or [1])
    encoder([["n't", "hoà"]])
    assert seen == read


def test_phobert_gets_joined_words_and_a_text_model_refuses_it(tmp_path, monkeypatch):
    corpus = generated_corpus(30, 1, 1)
    words = sorted({word.text.replace(" ", "_") for sentence in corpus for word in sentence.words})
    folder = tmp_path / "phobert"
    transformers.RobertaModel(transformers.RobertaConfig(**SIZES)).save_pretrained(folder)
    (tmp_path / "vocab.txt").write_text("".join(f"{word} 1\n" for word in words), encoding="utf-8")
    (tmp_path / "bpe.codes").touch()
    transformers.PhobertTokenizer(str(tmp_path / "vocab.txt"), str(tmp_path / "bpe.codes")).save_pretrained(folder)
    with pytest.raises(SrlError, match="words joined by _"):
        srl_neural.train({"kind": "text", "encoder": {"name": str(folder)}}, tmp_path / "text", data=corpus)

    seen = set()
    monkeypatch.setattr(transformers.PhobertTokenizer, "bpe", lambda _, token: seen.add(token) or token)
    config = {"kind": "chunks", "encoders": [{"name": str(folder)}], "training": {"epochs": 1}}
    labeller = srl_neural.train(config, tmp_path / "model", data=corpus, dev=corpus[:5], device="cpu", progress=False)
    assert "máy_tính" in seen and "máy" not in seen
    seen.clear()
    srl_neural.evaluate(corpus, labeller)
    assert seen == set(words)
    assert all(
        str(tmp_path) not in (tmp_path / "model" / name).read_text("utf-8") for name in ("README.md", "training.json")
    )
