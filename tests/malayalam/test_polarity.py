import pytest

from srl_neural.core.sentence import Frame, Sentence, Span

NEGATIVE = """വന്നില്ല വരില്ല വരുന്നില്ല വന്നിട്ടില്ല വന്നിരുന്നില്ല വരാറില്ല വന്നില്ലാ വന്നില്ലല്ലോ വന്നില്ലെന്ന് വന്നില്ലെങ്കിൽ വരില്ലായിരുന്നു
    വന്നതേയില്ല വരേണ്ടതില്ല വരരുത് വരരുതെന്ന് വരണ്ട വരേണ്ട വരാത്ത വരാത്തതിനാൽ വരാതെ വരാതിരുന്നു വരാഞ്ഞാൽ വന്നതല്ല വന്നുകൂടാ
    ഇല്ല ഇല്ലാത്ത ഇല്ലായിരുന്നു വേണ്ട വയ്യ ഇഷ്ടമല്ല ബ്ലോഗിയില്ല വരാൻ_കഴിഞ്ഞില്ല വരാൻ_പാടില്ല യാത്ര_ചെയ്തില്ല"""
POSITIVE = """വന്നു വരും വന്നല്ലോ വന്നതല്ലേ വരണം വരേണ്ടിവന്നു ഉണ്ട് കണ്ട കണ്ടെന്ന് കണ്ടില്ലാത്തതല്ല കൊല്ലുന്നു ചെല്ലും കാത്തു കാത്ത പാഞ്ഞ കരുതി
    കരുതുന്നു ഇല്ലാതാക്കി വരാതിരുന്നില്ല ജില്ലയിലെത്തി"""


@pytest.mark.parametrize(("verbs", "negated"), [(NEGATIVE, True), (POSITIVE, False)], ids=["negative", "positive"])
def test_the_polarity_of_verb_forms(model, verbs, negated):
    spans = [Span(verb.replace("_", " "), 4, 4 + len(verb)) for verb in verbs.split()]
    sentences = [Sentence(f"അവൾ {span.text}.", frames=(Frame(span),), predicates_given=True) for span in spans]
    assert [s.text for s in model.label(sentences) if s.frames[0].negated is not negated] == []


@pytest.mark.parametrize(
    ("text", "negated"),
    [
        ("അവൾ വന്നു.", [False]),
        ("അവൾ വന്നില്ല.", [True]),
        ("അവൾ വന്നില്ലെന്ന് അമ്മ പറഞ്ഞു.", [True, False]),
        ("നാളെ വരേണ്ട ആൾ വിളിച്ചു.", [False, False]),
        ("അവനല്ല വന്നത്.", [True]),
        ("അവൻ മാത്രമല്ല വന്നത്.", [False]),
    ],
)
def test_each_frame_has_its_own_polarity(model, text, negated):
    assert [frame.negated for frame in model.label([Sentence(text)])[0].frames] == negated


def test_the_analysis_has_polarity(model):
    assert [analysis.negated for _, analysis in model.analyse("അവൾ വന്നില്ല")] == [False, True]
