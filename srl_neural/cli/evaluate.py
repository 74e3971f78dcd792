"""`srl-neural evaluate`."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from srl_neural.cli.common import DeviceOption, EncodingOption, InputKind, Language, LanguageOption, ModelOption
from srl_neural.cli.corpus_options import LabelledInputOption
from srl_neural.core.errors import SrlError


class Layer(StrEnum):
    trees = "trees"
    words = "words"
    predicates = "predicates"


class Report(StrEnum):
    table = "table"
    json = "json"
    seqeval = "seqeval"


def evaluate(
    gold: Annotated[list[Path], typer.Argument(metavar="GOLD...", help="Labelled files.")],
    model: ModelOption = None,
    predictions: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Score this file of the same sentences, and run no model.")
    ] = None,
    kind: LabelledInputOption = None,
    predictions_input: Annotated[
        InputKind | None, typer.Option(metavar="KIND", help="As --input, for the predictions.")
    ] = None,
    encoding: EncodingOption = "utf-8",
    hide: Annotated[
        list[Layer] | None, typer.Option(help="Keep a gold layer from the model; repeatable. Trees go with words.")
    ] = None,
    intact: Annotated[bool, typer.Option("--intact", help="Score only the PropBank benchmark's propositions.")] = False,
    ignore_punctuation: Annotated[
        bool | None,
        typer.Option(
            "--ignore-punctuation/--exact-spans",
            help="Whether punctuation at a span's edges is ignored. By default it is if the gold has no words.",
        ),
    ] = None,
    language: LanguageOption = Language.vi,
    device: DeviceOption = "auto",
    report: Annotated[
        Report, typer.Option("--format", help="A table, JSON for programs, or seqeval's strict report on IOB tags.")
    ] = Report.table,
) -> None:
    """Score a model, or a file of predictions, by role."""
    from srl_neural.corpora.labelled import load_corpus, load_gold
    from srl_neural.corpora.propbank import intact_only
    from srl_neural.evaluation.scorer import score
    from srl_neural.evaluation.seqeval_report import seqeval_report
    from srl_neural.evaluation.tables import role_table

    if predictions and (model or hide):
        raise SrlError("--predictions runs no model, so it cannot go with --model or --hide")
    whole = load_gold(gold[0] if len(gold) == 1 else gold, kind, encoding)
    scored = intact_only(whole, whole) if intact else whole
    if predictions:
        predicted = load_corpus(predictions, predictions_input, encoding)
        if intact and len(predicted) == len(whole):
            predicted = intact_only(predicted, whole)
    else:
        from srl_neural import load
        from srl_neural.training.evaluate import predict

        predicted = predict(scored, load(model, language=language.value, device=device), hide or ())
    try:
        if report == Report.seqeval:
            text = seqeval_report(scored, predicted, ignore_punctuation=ignore_punctuation)
        else:
            scores = score(scored, predicted, ignore_punctuation=ignore_punctuation)
            text = json.dumps(scores.to_dict(), ensure_ascii=False) if report == Report.json else role_table(scores)
    except SrlError as error:
        raise SrlError(f"{predictions or gold[0]}: {error}") from None
    print(text)
