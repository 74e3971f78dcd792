"""Time every way of labelling, and the peers, side by side in one run and with the same threads."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import srl_neural
from srl_neural import Labeller, Sentence
from srl_neural.corpora import open_text
from srl_neural.experiments.table_speed import COMMAND

Row = tuple[str, float, str]
"""What was measured, the figure and its unit."""

_RATE = "sentences/s"
_SHORT = "Nam giúp Huy học bài vào hôm qua."
_SAMPLE = 200  # sentences, for the systems that are too slow to do them all
_PRECISIONS = ("auto", "float32")
# A child's peak memory counts its parent's at the fork, so a small process stands between.
_WATCH = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def _seconds(works: Mapping[str, Callable[[], object]], repeats: int = 3) -> dict[str, float]:
    """The median time of each work. They take turns, so that a slow minute of the machine hits them all."""
    times: dict[str, list[float]] = {name: [] for name in works}
    for name, work in [*works.items()] * repeats:
        started = time.perf_counter()
        work()
        times[name].append(time.perf_counter() - started)
    return {name: statistics.median(values) for name, values in times.items()}


def _rates(works: Mapping[str, Callable[[], object]], count: int, repeats: int = 3) -> dict[str, float]:
    return {name: count / seconds for name, seconds in _seconds(works, repeats).items()}


def _pipe(labeller: Labeller, texts: Sequence[str], *, trees: bool = False, jobs: int = 1) -> None:
    for _ in labeller.pipe(texts, trees=trees, jobs=jobs):
        pass


def _label(labeller: Labeller, sentences: Sequence[Sentence]) -> list[Sentence]:
    return list(labeller.label_sentences(sentences))


def _changed(one: Sequence[Sentence], other: Sequence[Sentence]) -> float:
    """The percentage of frames that differ in anything but their scores."""
    a, b = (
        {(i, f.predicate, *(x[:4] for x in f.arguments)) for i, s in enumerate(side) for f in s.frames}
        for side in (one, other)
    )
    return 100 * max(len(a - b), len(b - a)) / max(len(a), 1)


class SpeedBenchmark:
    """Each public method is a part of the benchmark. `beside` are other models' folders."""

    def __init__(self, texts: Sequence[str], beside: Sequence[Path], device: str, folder: Path) -> None:
        self.texts, self.beside, self.device, self.folder = texts, beside, device, folder
        self.embedded = srl_neural.load(device=device)

    def _labellers(self) -> dict[str, Labeller]:
        models = {"embedded": None} | {path.name: path for path in self.beside}
        return {
            f"{name}, {precision}": srl_neural.load(path, device=self.device, precision=precision)
            for name, path in models.items()
            for precision in _PRECISIONS
        }

    def _stock_rate(self) -> float:
        """What users would build: float32 XLM-R base, once for each predicate, in batches of like length."""
        import torch
        from transformers import AutoModelForTokenClassification, AutoTokenizer, logging

        logging.set_verbosity_error()
        name = "FacebookAI/xlm-roberta-base"
        tokenizer = AutoTokenizer.from_pretrained(name)
        model = AutoModelForTokenClassification.from_pretrained(name, num_labels=33).to(self.device)
        sample = self.embedded.label_batch([Sentence(text) for text in self.texts[:: len(self.texts) // _SAMPLE or 1]])
        pairs = sorted(((s.text, f.predicate.text) for s in sample for f in s.frames), key=lambda pair: len(pair[0]))

        def tag(count: int) -> None:
            for start in range(0, count, 32):
                batch = tokenizer(pairs[start : start + 32], padding=True, truncation=True, return_tensors="pt")
                with torch.inference_mode():
                    model(**batch.to(self.device)).logits.argmax(-1).tolist()

        tag(1)
        return _rates({"stock": partial(tag, len(pairs))}, len(sample), 1)["stock"]

    def peers(self) -> Iterator[Row]:
        from underthesea import chunk

        chunk(_SHORT)
        works: dict[str, Callable[[], object]] = {
            name: partial(_pipe, labeller, self.texts) for name, labeller in self._labellers().items()
        }
        works["embedded, auto, with trees"] = partial(_pipe, self.embedded, self.texts, trees=True)
        works["underthesea"] = lambda: [chunk(text) for text in self.texts]
        rates = _rates(works, len(self.texts)) | {"stock XLM-R": self._stock_rate()}
        yield from ((f"from text: {name}", rate, _RATE) for name, rate in rates.items())
        for peer in ("stock XLM-R", "underthesea"):
            for precision in _PRECISIONS:
                yield f"embedded, {precision}, over {peer}", rates[f"embedded, {precision}"] / rates[peer], "times"

    def trees(self) -> Iterator[Row]:
        parsed = self.embedded.label_batch([Sentence(text) for text in self.texts], trees=True)
        svm = srl_neural.train("svm", self.folder / "svm", progress=False, overwrite=True)
        works = {
            name: partial(_label, labeller, parsed) for name, labeller in (self._labellers() | {"SVM": svm}).items()
        }
        yield from ((f"from trees: {name}", rate, _RATE) for name, rate in _rates(works, len(parsed)).items())

    def agreement(self) -> Iterator[Row]:
        sentences = [Sentence(text) for text in self.texts]
        exact = _label(srl_neural.load(device="cpu", precision="float32"), sentences)
        for precision in ("float32", "bfloat16"):
            labeller = srl_neural.load(device=self.device, precision=precision)
            together = _label(labeller, sentences)
            one, two = ([s for document in labeller.pipe(self.texts, jobs=n) for s in document] for n in (1, 2))
            changes = {
                "labelling singly": _changed(together, [labeller.label_batch([s])[0] for s in sentences]),
                "another order": _changed(together, _label(labeller, sentences[::-1])[::-1]),
                "two jobs": _changed(one, two),
                "not being float32 on the CPU": _changed(exact, together),
            }
            yield from ((f"{precision}: frames changed by {cause}", share, "%") for cause, share in changes.items())

    def interfaces(self) -> Iterator[Row]:
        import spacy

        nlp = spacy.blank("xx")
        nlp.add_pipe("srl_neural", config={"device": self.device})
        works: dict[str, Callable[[], object]] = {
            "pipe": partial(_pipe, self.embedded, self.texts),
            "events": partial(self.embedded.events, self.texts),
            "spaCy": lambda: list(nlp.pipe(self.texts)),
        }
        yield from ((name, rate, _RATE) for name, rate in _rates(works, len(self.texts)).items())
        yield "one short sentence", 1000 * _seconds({"": partial(self.embedded.label, _SHORT)}, 101)[""], "ms"

    def commands(self) -> Iterator[Row]:
        label = [*COMMAND, "label", "--device", self.device]
        starts = {
            "--help": [*COMMAND, "--help"],
            "import torch": [sys.executable, "-c", "import torch"],
            "label --text": [*label, "--text", _SHORT],
        }
        works = {name: partial(subprocess.run, c, check=True, stdout=subprocess.DEVNULL) for name, c in starts.items()}
        yield from ((name, seconds, "s") for name, seconds in _seconds(works).items())
        path = self.folder / "long.txt"
        for count, jobs in ((4000, 1), (40_000, 1), (40_000, os.cpu_count() or 1)):
            path.write_text("\n".join(islice(cycle(self.texts), count)), encoding="utf-8")
            command = [*label, str(path), "--format", "jsonl", "--jobs", str(jobs)]
            started = time.perf_counter()
            peak = int(subprocess.check_output([sys.executable, "-c", _WATCH, *command]))
            name = f"label --jobs {jobs}, {count:,} sentences"
            yield name, time.perf_counter() - started, "s"
            yield f"{name}, largest process", peak / (1e6 if sys.platform == "darwin" else 1e3), "MB"
        path.unlink()

    def plot(self, models: Sequence[Path]) -> Iterator[Row]:
        """Speed from text against F1 on the open text's test sentences. A model of trees uses the embedded parser."""
        from matplotlib.figure import Figure

        figure = Figure(figsize=(7, 4), layout="constrained")
        axes, gold = figure.subplots(), open_text.load("test")
        for model in (None, *models):
            labeller, name = srl_neural.load(model, device=self.device), model.name if model else "embedded"
            rate = _rates({name: partial(_pipe, labeller, self.texts[:_SAMPLE])}, len(self.texts[:_SAMPLE]), 1)[name]
            if rate > _SAMPLE:
                rate = _rates({name: partial(_pipe, labeller, self.texts)}, len(self.texts))[name]
            f1 = srl_neural.evaluate(gold, labeller, hide=("predicates",)).arguments.f1
            axes.scatter(rate, f1, label=name)
            yield f"from text: {name}", rate, _RATE
            yield f"open text: {name}", f1, "F1"
        axes.set(xscale="log", xlabel="sentences a second, from raw text", ylabel="argument F1, model-labelled text")
        axes.legend()
        figure.savefig(self.folder / "speed.png", dpi=110)
