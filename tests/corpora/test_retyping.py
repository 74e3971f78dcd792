import unicodedata

from srl_neural import Argument, Frame, Sentence, Span
from srl_neural.core.normalise import bare_letters
from srl_neural.corpora import open_text
from srl_neural.corpora.retyping import lower_case_unpunctuated, without_accents


def spans(sentence):
    found = [span for frame in sentence.frames for span in (frame.predicate, *frame.arguments)]
    assert all(sentence.text[span.start : span.end] == span.text for span in found)
    return [span.text for span in found]


def test_offsets_follow_the_text():
    for sentence in open_text.load("check"):
        assert spans(without_accents(sentence)) == [bare_letters(text) for text in spans(sentence)]
        letters = ["".join(filter(str.isalnum, text)) for text in spans(lower_case_unpunctuated(sentence))]
        assert letters == ["".join(filter(str.isalnum, text.lower())) for text in spans(sentence)]


def test_decomposed_accents_and_numbers():
    text = unicodedata.normalize("NFD", "“Đức”, bán 1,5 tấn.")
    verb, thing = text.index("b"), text.index("1")
    frame = Frame(
        Span(text[verb : verb + 4], verb, verb + 4), (Argument("Arg1", text[thing:-1], thing, len(text) - 1),)
    )
    sentence = lower_case_unpunctuated(without_accents(Sentence(text, frames=(frame,))))
    assert (sentence.text, spans(sentence)) == ("duc ban 1,5 tan", ["ban", "1,5 tan"])
