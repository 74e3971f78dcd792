"""Semantic role labelling for Vietnamese and Malayalam: `srl_neural.load().label(text)`."""

from srl_neural.api import evaluate, train
from srl_neural.core.errors import CheckpointError, ConfigError, InputError, SrlError
from srl_neural.core.sentence import Argument, Frame, Sentence, Span, Word
from srl_neural.core.tree import Tree
from srl_neural.formats.reading import read_file as read
from srl_neural.pipeline import Document, Labeller, load
from srl_neural.render.writing import write_file as write

__all__ = [
    "Argument",
    "CheckpointError",
    "ConfigError",
    "Document",
    "Frame",
    "InputError",
    "Labeller",
    "Sentence",
    "Span",
    "SrlError",
    "Tree",
    "Word",
    "evaluate",
    "load",
    "read",
    "train",
    "write",
]
