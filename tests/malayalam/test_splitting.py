import textwrap

import pytest

from srl_neural.formats import text as text_format
from srl_neural.malayalam import split_sentences

SENTENCES = [
    "ഇന്നലെ രാവിലെ അമ്മ ചന്തയിൽ പോയി കുട്ടികൾക്ക് പുതിയ പുസ്തകങ്ങൾ വാങ്ങി.",
    "ഡോ. രവി വൈകുന്നേരം വീട്ടിൽ വന്ന് അവയെല്ലാം ശ്രദ്ധയോടെ വായിച്ചു നോക്കി.",
]


@pytest.mark.parametrize("width", [48, 60, 100])
def test_wrapped_lines_are_joined(width):
    lines = textwrap.fill(" ".join(SENTENCES), width).splitlines(keepends=True)
    assert [s.text.replace("\n", " ") for s in text_format.read(lines, "test", split_sentences)] == SENTENCES


def test_stacked_lines_stay_apart_and_keep_a_final_joiner():
    lines = ["അമ്മ വന്നു", "വന്നത് അവന്\u200d"]
    assert [sentence.text for sentence in split_sentences("\n".join(lines))] == lines
