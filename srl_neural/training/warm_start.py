"""Trained models and encoders that a run starts from."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pydantic import NonNegativeInt, PositiveInt

from srl_neural.core.errors import SrlError
from srl_neural.core.files import embedded_model
from srl_neural.core.sentence import Sentence
from srl_neural.core.settings import Section
from srl_neural.models.checkpoint import DESCRIPTION
from srl_neural.models.encoders.base import Encoder
from srl_neural.models.loading import load_model
from srl_neural.models.text.model import TextModel


def text_model(folder: Path | None = None, device: str = "cpu", precision: str = "float32") -> TextModel:
    """The text model in `folder`, or the embedded one."""
    model = load_model(folder or embedded_model(), device, precision)
    if not isinstance(model, TextModel):
        raise SrlError(f"{folder}: training can start only from a model of raw text, such as the embedded one")
    return model


def with_trees(gold: Sequence[Sentence], model: TextModel) -> list[Sentence]:
    """Gold sentences with the model's words, POS and trees wherever they have none of their own."""
    return [replace(new, frames=old.frames) for old, new in zip(gold, model.label(gold, trees=True), strict=True)]


class EncoderSettings(Section):
    name: str = "FacebookAI/xlm-roberta-base"  # a Hugging Face name or folder, a text model's folder, or "default"
    layers: PositiveInt | None = None  # keep only the first layers of a Hugging Face encoder
    frozen_layers: NonNegativeInt = 0  # and do not train this many of them

    def own_model(self) -> TextModel | None:
        """The text model that `name` names, if it names one."""
        if self.name == "default":
            return text_model()
        return text_model(Path(self.name)) if (Path(self.name) / DESCRIPTION).exists() else None

    def build(self, language: str, *, words_given: bool = False) -> Encoder:
        """With `words_given`, as by a tree, an encoder that reads whole words will do, such as PhoBERT."""
        if model := self.own_model():
            return model.network.encoder
        from srl_neural.models.encoders.pretrained import PretrainedEncoder

        return PretrainedEncoder.download(
            self.name, self.layers, self.frozen_layers, language=language, words_given=words_given
        )
