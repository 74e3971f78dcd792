import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from srl_neural.malayalam.sounds import to_letters, to_sounds
from srl_neural.malayalam.spelling import normalise, normalise_with_offsets


@pytest.mark.parametrize(
    ("typed", "normal"),
    [
        ("അവന്\u200d", "അവൻ"),
        ("അവന്\u200c", "അവന്"),
        ("അവര്\u200dക്ക്", "അവർക്ക്"),
        ("എൻറെ", "എന്റെ"),
        ("എൻ്റെ", "എന്റെ"),
        ("എന്\u200dറെ", "എന്റെ"),
        ("സ\u0d4cകര്യം", "സൗകര്യം"),
        ("സ\u0d46\u0d57കര്യം", "സൗകര്യം"),
        ("ക\u0d46\u0d3eടുത്തു", "കൊടുത്തു"),
        ("പ\u0d47\u200c\u0d3eയി", "പോയി"),
        ("ആണു്", "ആണ്"),
    ],
)
def test_variants_have_one_spelling(typed, normal):
    assert normalise(typed) == normal


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("നൻറരക്ുൌൗാെേ\u200c\u200d a", max_size=12))
def test_offsets_lead_back_to_the_typed_text(text):
    normal, offsets = normalise_with_offsets(text)
    assert normal == normalise(text)
    assert len(offsets) == len(normal) + 1
    assert offsets == sorted(offsets)
    assert offsets[-1] == len(text)
    assert all(text[offset] == letter for letter, offset in zip(normal, offsets, strict=False) if letter in "ക a")


@pytest.mark.parametrize("word", ["മരം", "അവൻ", "അവന്", "സർക്കാർ", "കാര്യം", "പെൺകുട്ടി", "സംഘം", "നൽകുക", "കത്ത്"])
def test_sounds_spell_the_word_again(word):
    assert to_letters(to_sounds(word)) == word
