"""Malayalam: the karaka rules of Bhaskar and Chandran propose, and learned models decide. It never imports torch."""

from srl_neural.malayalam.analysis import Analysis
from srl_neural.malayalam.loading import RULES, load_model
from srl_neural.malayalam.model import KarakaModel
from srl_neural.malayalam.tokens import split_sentences

__all__ = ["RULES", "Analysis", "KarakaModel", "load_model", "split_sentences"]
