"""How a model was trained, in its folder: `training.json` for programs and a model card for people.

Folders get shared, so neither holds a sentence of the corpus or the folder that a file came from.
"""

import json
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from os import PathLike
from pathlib import Path
from typing import Any

from srl_neural.core.files import replacing
from srl_neural.core.sentence import Sentence
from srl_neural.evaluation.tables import markdown_table
from srl_neural.training.recipes.base import Recipe, Run
from srl_neural.training.stamp import corpus_hash

RECORD = "training.json"
_CARD_OPENING = "---\nlibrary_name: srl-neural\n"


def _without_folders(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _without_folders(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_without_folders(item) for item in value]
    private = isinstance(value, str) and (Path(value).is_absolute() or value.startswith(".."))
    return Path(value).name if private else value


def describe_corpus(source: object, sentences: Sequence[Sentence]) -> dict[str, Any]:
    """`source` is what the user gave: a file, several files, or the sentences themselves."""
    items = source if isinstance(source, list | tuple) else [source]
    return {
        "files": [Path(item).name for item in items if isinstance(item, str | PathLike)],
        "sentences": len(sentences),
        "predicates": sum(len(sentence.frames) for sentence in sentences),
        "sha256": corpus_hash(sentences),
    }


def _corpus_line(corpus: Mapping[str, Any]) -> str:
    files = "".join(f", `{name}`" for name in corpus["files"])
    return f"{corpus['sentences']:,} sentences, {corpus['predicates']:,} predicates{files}"


def _card(record: Mapping[str, Any]) -> str:
    own_data = "the corpora of `srl-neural data fetch`, which are released for research"
    facts = {
        "Training data": _corpus_line(record["data"]) if record["data"] else own_data,
        "PropBank fold left out": record["fold"],
        "Development data": record["dev"] and _corpus_line(record["dev"]),
        "Started from": record["start_from"],
        "Seed": record["seed"],
        **{title: f"{score:.4g}" for title, score in record["scores"].items()},
    }
    language = "" if record["language"] == "und" else f"language: '{record['language']}'\n"
    option = ', language="ml"' if record["config"]["kind"] == "karaka" else ""
    parts = [
        f"{_CARD_OPENING}{language}pipeline_tag: token-classification\ntags: [semantic-role-labeling]\n---",
        "# A semantic role labeller",
        f"Trained with srl-neural {record['srl_neural']}. Open it with `srl_neural.load(FOLDER{option})`. "
        "Its roles and conventions are those of its training data, and that data's terms apply to it.",
        "\n".join(f"- {title}: {value}" for title, value in facts.items() if value is not None),
    ]
    for name, history in record["networks"].items():
        rows = [[epoch["epoch"], epoch["loss"] and f"{epoch['loss']:.3f}", epoch["f1"]] for epoch in history["epochs"]]
        parts += [f"## Training: {name}", f"The weights are those of epoch {history['kept_epoch']}."]
        parts.append(markdown_table(["epoch", "loss", "held-out F1"], rows))
    parts += ["## Config", f"```json\n{json.dumps(record['config'], ensure_ascii=False, indent=1)}\n```"]
    return "\n\n".join(parts) + "\n"


def write_record(folder: Path, recipe: Recipe, run: Run, facts: Mapping[str, Any]) -> None:
    """`facts` has the `language`, and the `data` and `dev` as `describe_corpus` gives them."""
    record = {
        "srl_neural": version("srl-neural"),
        "config": _without_folders(recipe.model_dump(mode="json")),
        "seed": recipe.seed,
        **facts,
        "fold": run.fold,
        "start_from": run.start_from and run.start_from.resolve().name,
        "scores": run.scores,
        "networks": {
            name: {"kept_epoch": kept, "epochs": [{"epoch": n, "loss": loss, "f1": f1} for n, loss, f1 in epochs]}
            for name, (kept, epochs) in run.history.items()
        },
    }
    card = folder / "README.md"
    if card.exists() and not card.read_bytes().startswith(_CARD_OPENING.encode()):  # the user's own
        card = folder / "MODEL_CARD.md"
    texts = {folder / RECORD: json.dumps(record, ensure_ascii=False, indent=1) + "\n", card: _card(record)}
    for path, text in texts.items():
        with replacing(path) as scratch:
            scratch.write_bytes(text.encode())
