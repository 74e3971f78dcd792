"""Time srl-neural and its peers side by side, in one run and with the same threads. Needs the `all` extra."""

import argparse
import io
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import torch

import srl_neural
from srl_neural import Labeller, Sentence
from srl_neural.corpora import whole_sentences
from srl_neural.formats.reading import read_file
from srl_neural.render.writing import write
from srl_neural.training.evaluate import evaluate
from srl_neural.training.run import train

Row = tuple[str, float, str]
RATE = "sentences/s"
SHORT = "Nam giúp Huy học bài vào hôm qua."
SAMPLE = 200  # sentences, for the systems that are too slow to do them all
COMMAND = [sys.executable, "-c", "from srl_neural.cli.main import main; main()"]


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The median of several runs."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def stock_rate(labelled: Sequence[Sentence], device: str) -> float:
    """What users would build: float32 XLM-R base, once for each predicate, in batches of like length."""
    from transformers import AutoModelForTokenClassification, AutoTokenizer, logging

    logging.set_verbosity_error()
    tokenizer = AutoTokenizer.from_pretrained("FacebookAI/xlm-roberta-base")
    model = AutoModelForTokenClassification.from_pretrained("FacebookAI/xlm-roberta-base", num_labels=33).to(device)
    pairs = sorted(((s.text, f.predicate.text) for s in labelled for f in s.frames), key=lambda pair: len(pair[0]))

    def tag(count: int) -> None:
        for start in range(0, count, 32):
            batch = tokenizer(pairs[start : start + 32], padding=True, truncation=True, return_tensors="pt").to(device)
            with torch.inference_mode():
                model(**batch).logits.argmax(-1).tolist()

    tag(1)
    return len(labelled) / seconds(partial(tag, len(pairs)), 1)


def text_rate(labeller: Labeller, texts: Sequence[str], *, trees: bool = False) -> float:
    labeller.label(SHORT)
    return len(texts) / seconds(lambda: list(labeller.pipe(texts, trees=trees)))


def peers(ours: Labeller, texts: Sequence[str], device: str) -> Iterator[Row]:
    from underthesea import chunk

    rate = text_rate(ours, texts)
    yield "text to frames", rate, RATE
    yield "text to frames, float32", text_rate(srl_neural.load(device=device, precision="float32"), texts), RATE
    yield "text to frames and trees", text_rate(ours, texts, trees=True), RATE
    sample = ours.label_batch([Sentence(text) for text in texts[:: max(len(texts) // SAMPLE, 1)]])
    stock = stock_rate(sample, device)
    yield "stock XLM-R tagger", stock, RATE
    yield "ours over the stock tagger", rate / stock, "times"
    chunk(SHORT)
    chunker = len(texts) / seconds(lambda: [chunk(text) for text in texts])
    yield "underthesea chunk", chunker, RATE
    yield "ours over underthesea", rate / chunker, "times"


def from_trees(ours: Labeller, parsed: Sequence[Sentence], scratch: Path) -> Iterator[Row]:
    train("svm", scratch / "svm", progress=False)
    for name, labeller in {"embedded": ours, "SVM": srl_neural.load(scratch / "svm")}.items():
        yield f"trees to frames, {name}", len(parsed) / seconds(partial(_consume, labeller, parsed)), RATE


def _consume(labeller: Labeller, sentences: Sequence[Sentence]) -> list[Sentence]:
    return list(labeller.label_sentences(sentences))


def _changed(one: Sequence[Sentence], other: Sequence[Sentence]) -> float:
    """The percentage of frames that differ in anything but their scores."""
    a, b = (
        {(i, f.predicate, *(x[:4] for x in f.arguments)) for i, s in enumerate(side) for f in s.frames}
        for side in (one, other)
    )
    return 100 * max(len(a - b), len(b - a)) / max(len(a), 1)


def agreement(texts: Sequence[str], device: str) -> Iterator[Row]:
    sentences = [Sentence(text) for text in texts]
    exact = _consume(srl_neural.load(device="cpu", precision="float32"), sentences)
    for precision in ("float32", "bfloat16"):
        labeller = srl_neural.load(device=device, precision=precision)
        together = _consume(labeller, sentences)
        singly = [labeller.label_batch([sentence])[0] for sentence in sentences]
        yield f"{precision}: frames changed by labelling singly", _changed(together, singly), "%"
        yield (
            f"{precision}: frames changed by order",
            _changed(together, _consume(labeller, sentences[::-1])[::-1]),
            "%",
        )
        yield f"{precision}: frames unlike the CPU's in float32", _changed(exact, together), "%"


def _run(command: Sequence[str]) -> None:
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def commands(ours: Labeller, texts: Sequence[str], scratch: Path, device: str) -> Iterator[Row]:
    yield "one short sentence, loaded", 1000 * seconds(partial(ours.label, SHORT), 101), "ms"
    yield "--help", seconds(partial(_run, [*COMMAND, "--help"])), "s"
    yield "import torch", seconds(partial(_run, [sys.executable, "-c", "import torch"])), "s"
    yield "label --text", seconds(partial(_run, [*COMMAND, "label", "--device", device, "--text", SHORT])), "s"
    for repeats in (2, 20):
        (scratch / "long.txt").write_text("\n".join([*texts] * repeats), encoding="utf-8")
        label = [*COMMAND, "label", str(scratch / "long.txt"), "--format", "jsonl", "--device", device]
        # A child's peak memory counts its parent's at the fork, so a small process stands between.
        watch = "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], stdout=s.DEVNULL, check=True); "
        watch += "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
        started = time.perf_counter()
        peak = int(subprocess.check_output([sys.executable, "-c", watch, *label]))
        yield f"label, {len(texts) * repeats:,} sentences", time.perf_counter() - started, "s"
        yield (
            f"label, {len(texts) * repeats:,} sentences, peak memory",
            peak / (1e6 if sys.platform == "darwin" else 1e3),
            "MB",
        )


def formats(parsed: Sequence[Sentence], scratch: Path) -> Iterator[Row]:
    files = {"text": "\n".join(s.text for s in parsed), "trees": "\n".join(str(s.tree) for s in parsed)}
    for kind in ("table", "jsonl", "conll2005", "conllup", "vnsrl", "html", "graph", "dot"):
        stream = io.StringIO()
        yield f"write {kind}", len(parsed) / seconds(partial(write, parsed, stream, kind), 1), RATE
        if kind in ("jsonl", "conll2005"):
            files[kind] = stream.getvalue()
    for kind, content in files.items():
        (scratch / kind).write_text(content, encoding="utf-8")
        yield f"read {kind}", len(parsed) / seconds(partial(list, read_file(scratch / kind, kind)), 1), RATE


def plot(models: Sequence[Path | None], texts: Sequence[str], device: str, path: Path) -> Iterator[Row]:
    """Speed from text against F1 on the model-labelled test sentences. A model of trees uses the embedded parser."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    gold = whole_sentences.load("test")
    for model in models:
        labeller, name = srl_neural.load(model, device=device), model.name if model else "embedded"
        quick = seconds(partial(list, labeller.pipe(texts[:SAMPLE])), 1) < 1
        rate = text_rate(labeller, texts if quick else texts[:SAMPLE])
        f1 = evaluate(gold, labeller, hide=("words", "predicates"), ignore_punctuation=True).arguments.f1
        axes.scatter(rate, f1, label=name)
        yield f"{name}: text to frames", rate, RATE
        yield f"{name}: test sentences", f1, "F1"
    axes.set(xscale="log", xlabel="sentences a second, from raw text", ylabel="argument F1, model-labelled sentences")
    axes.legend()
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="Vietnamese text, one sentence a line")
    parser.add_argument("--model", action="append", type=Path, default=[], help="another model for the plot")
    parser.add_argument("--only", action="append", help="peers, trees, agreement, commands, formats or plot")
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    parser.add_argument("--output", type=Path, default=Path("runs/speed"))
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    os.environ["OMP_NUM_THREADS"] = str(options.threads)
    texts = [sentence.text for sentence in read_file(options.file, "lines") if sentence.text.strip()]
    ours = srl_neural.load(device=options.device)
    parsed = ours.label_batch([Sentence(text) for text in texts], trees=True)
    options.output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        parts = {
            "peers": peers(ours, texts, options.device),
            "trees": from_trees(ours, parsed, Path(name)),
            "agreement": agreement(texts, options.device),
            "commands": commands(ours, texts, Path(name), options.device),
            "formats": formats(parsed, Path(name)),
            "plot": plot([None, *options.model], texts, options.device, options.output / "speed.png"),
        }
        if unknown := set(options.only or ()) - set(parts):
            parser.error(f"unknown part {unknown.pop()!r}")
        print(
            f"{len(texts):,} sentences, {options.threads} threads, {options.device}\n\n| what | figure |\n| --- | --- |"
        )
        rows = []
        for part in options.only or parts:
            try:
                for what, value, unit in parts[part]:
                    print(f"| {what} | {value:,.{2 if value < 100 else 0}f} {unit} |", flush=True)
                    rows.append({"what": what, "value": value, "unit": unit})
            except srl_neural.SrlError as error:  # the corpora are not fetched
                print(f"| {part} | not measured: {error} |")
    (options.output / "speed.json").write_text(json.dumps(rows, indent=1), encoding="utf-8")


if __name__ == "__main__":
    main()
