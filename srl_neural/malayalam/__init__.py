"""Malayalam by karaka rules, with a learned fallback (Bhaskar and Chandran). It never imports torch."""

from srl_neural.malayalam.analysis import Analysis
from srl_neural.malayalam.model import KarakaModel, load_model
from srl_neural.malayalam.tokens import split_sentences

__all__ = ["Analysis", "KarakaModel", "load_model", "split_sentences"]
