"""Opening a Malayalam model folder: word lists, a checkpoint, or both."""

from pathlib import Path

from srl_neural.core.errors import CheckpointError
from srl_neural.core.files import shipped
from srl_neural.malayalam import fallback, features, learned, rules
from srl_neural.malayalam.lexicon import USER_FILES, Lexicon
from srl_neural.malayalam.model import KarakaModel
from srl_neural.malayalam.span_crf import SpanCrf
from srl_neural.models.checkpoint import DESCRIPTION, WEIGHTS, read_checkpoint
from srl_neural.models.linear.classifier import LinearClassifier

RULES = shipped("checkpoints") / "malayalam-rules"
"""The model folder of the karaka rules alone."""


def load_model(path: Path | None = None) -> KarakaModel:
    """The shipped labeller, or with `path` one that takes the word lists and the checkpoint that this folder has."""
    trained = path is not None and any((path / name).exists() for name in (DESCRIPTION, WEIGHTS))
    if path is not None and not trained and not any((path / name).exists() for name in USER_FILES):
        raise CheckpointError(
            f"{path}: not a Malayalam model folder: it has none of {', '.join((DESCRIPTION, *USER_FILES))}"
        )
    kind, settings, arrays = read_checkpoint(path if path and trained else shipped("checkpoints") / "malayalam")
    if kind == learned.KIND:
        if settings["features"] != features.VERSION:
            raise CheckpointError(f"{path}: the model was trained by a later release; upgrade srl-neural")
        predicates, arguments = (SpanCrf.unpack(name, settings, arrays) for name in ("predicates", "arguments"))
        return learned.LearnedModel(Lexicon(path), predicates, arguments, learned.Calibration(*settings["calibration"]))
    if kind == rules.KIND:
        return rules.RuleModel(Lexicon(path), settings["precision"])
    if kind == fallback.KIND:
        precision = read_checkpoint(RULES).settings["precision"]
        return fallback.FallbackModel(Lexicon(path), precision, LinearClassifier.unpack("chunker", settings, arrays))
    raise CheckpointError(f"{path}: holds {kind!r}, which is not a Malayalam labeller")
