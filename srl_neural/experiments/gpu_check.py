"""Check a device: each kind of neural model trains and labels on it, agrees with the CPU, and is timed."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import torch

from srl_neural.core.sentence import Sentence
from srl_neural.evaluation.scorer import score
from srl_neural.evaluation.tables import markdown_table
from srl_neural.experiments.generated import generated_corpus, save_random_encoder
from srl_neural.models.nn.devices import pick_device
from srl_neural.pipeline import load
from srl_neural.training.evaluate import predict
from srl_neural.training.processes import seeded
from srl_neural.training.run import train

_LEAST_F1 = 90
_LEAST_AGREEMENT = 99  # F1 of the device's arguments against those of the CPU in float32
_RAW_TEXT = ("words", "predicates")


class Size(NamedTuple):
    training: int  # sentences
    compared: int
    timed: int
    clauses: int  # the most in a sentence
    tagger: int  # width
    encoder: tuple[int, int]  # width and layers
    rates: tuple[float, float]  # of the heads and of the encoder
    batch_sizes: tuple[int, ...]  # the checks train with the first, and all are timed
    fine_tunes: bool = True  # the embedded model, which is slow on a CPU however small the corpus


FULL = Size(3000, 300, 10_000, 4, 256, (768, 12), (2e-3, 5e-5), (1024, 4096, 16_384, 65_536))
TINY = Size(60, 10, 10, 1, 32, (32, 1), (1e-2, 5e-3), (48, 192), fine_tunes=False)


def _configs(size: Size, encoder: Path) -> dict[str, dict[str, Any]]:
    tagger = {"size": size.tagger, "layers": 1, "dropout": 0.1}
    training = {"epochs": 6, "batch_size": size.batch_sizes[0], "learning_rate": size.rates[0]}
    training["encoder_learning_rate"] = size.rates[1]
    chunks = {"kind": "chunks", "training": training, "network": {"tagger": tagger}}
    ensemble = {
        "tagger": tagger | {"type": "transformer"},
        "members": 2,
        "linear_share": 0.2,
        "unique_core_roles": True,
    }
    text = {"kind": "text", "training": training}
    configs: dict[str, dict[str, Any]] = {
        "constituents, BiLSTM": chunks,
        "constituents, transformers and a linear CRF": chunks | {"network": ensemble},
        "constituents, BERT": chunks | {"encoders": [{"name": str(encoder)}]},
        "text, BERT": text | {"encoder": {"name": str(encoder)}, "heads": {"tagger": tagger}},
    }
    if size.fine_tunes:
        gently = {"epochs": 2, "learning_rate": 1e-3, "encoder_learning_rate": 1e-4}
        configs["text, fine-tuned"] = text | {"encoder": {"name": "default"}, "training": training | gently}
    return configs


def _labelling(
    folder: Path | None, hide: Sequence[str], device: str, size: Size, test: Sequence[Sentence]
) -> tuple[float, float, float, float]:
    """F1; the agreement with the CPU in float32 and in the default precision; and sentences a second."""
    sample = test[: size.compared]
    on_cpu = predict(sample, load(folder, device="cpu", precision="float32"), hide)
    exact = predict(sample, load(folder, device=device, precision="float32"), hide)
    labeller = load(folder, device=device)
    usual = predict(sample, labeller, hide)  # also warms the device up
    started = time.perf_counter()
    predict(test, labeller, hide)
    rate = len(test) / (time.perf_counter() - started)
    f1, *agreement = (score(*pair).arguments.f1 for pair in [(sample, usual), (on_cpu, exact), (on_cpu, usual)])
    return f1, agreement[0], agreement[1], rate


def _seconds_to_train(config: dict[str, Any], folder: Path, corpus: Sequence[Sentence], device: str) -> float:
    started = time.perf_counter()
    train(config, folder, data=corpus, device=device, progress=False, overwrite=True)
    return time.perf_counter() - started


def _batch_size_row(
    config: dict[str, Any], batch_size: int, folder: Path, corpus: Sequence[Sentence], device: str
) -> list[Any]:
    on_cuda = device.startswith("cuda")
    if on_cuda:
        torch.cuda.reset_peak_memory_stats(device)
    config = config | {"training": config["training"] | {"batch_size": batch_size, "epochs": 1}}
    try:
        seconds = _seconds_to_train(config, folder, corpus, device)
    except torch.OutOfMemoryError:
        return [batch_size, None, "does not fit"]
    return [batch_size, seconds, torch.cuda.max_memory_allocated(device) / 2**30 if on_cuda else None]


def check(device: str, size: Size, report: Callable[[str], object]) -> tuple[str, list[str]]:
    """The results as Markdown, and what failed."""
    device = str(pick_device(device))
    corpus, test = generated_corpus(size.training, 1, size.clauses), generated_corpus(size.timed, 2, size.clauses)
    rows: list[list[Any]] = []
    failures = []

    def add(name: str, folder: Path | None, hide: Sequence[str], seconds: float | None) -> None:
        f1, exact, usual, rate = _labelling(folder, hide, device, size, test)
        rows.append([name, seconds, f1 if folder else None, exact, usual, f"{rate:,.0f}"])
        if folder and f1 < _LEAST_F1:
            failures.append(f"{name} learned only F1 {f1:.1f}")
        if min(exact, usual) < _LEAST_AGREEMENT:
            failures.append(f"{name} agrees with the CPU at only {min(exact, usual):.1f}")

    report("The embedded model")
    add("embedded, text", None, _RAW_TEXT, None)
    add("embedded, trees", None, (), None)
    with TemporaryDirectory() as scratch:
        encoder, folder = Path(scratch, "encoder"), Path(scratch, "model")
        with seeded(1):
            save_random_encoder(encoder, *size.encoder)
        configs = _configs(size, encoder)
        for name, config in configs.items():
            report(f"Training: {name}")
            add(
                name,
                folder,
                _RAW_TEXT if config["kind"] == "text" else (),
                _seconds_to_train(config, folder, corpus, device),
            )
        report("Timing batch sizes")
        sweep = [_batch_size_row(configs["text, BERT"], n, folder, test, device) for n in size.batch_sizes]
    card = torch.cuda.get_device_name(device) if device.startswith("cuda") else device
    header = ["model", "training, s", "F1", "agreement, float32", "agreement, auto", "sentences a second"]
    parts = [
        f"{card}, torch {torch.__version__}",
        markdown_table(header, rows),
        f"Training the text model with BERT for one epoch of {len(test):,} sentences, with loading and saving:",
        markdown_table(["batch_size", "seconds", "peak GiB"], sweep),
    ]
    return "\n\n".join(parts), failures
