import subprocess
import sys
import unicodedata
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import srl_neural
from srl_neural.core.errors import CheckpointError, InputError
from srl_neural.core.sentence import Frame, Sentence, Span
from srl_neural.malayalam import RULES, load_model
from srl_neural.render import table
from srl_neural.render.graph import dot, linear


def frames(model, text):
    """Each frame as "predicate: Role=words, ...", joined by " | "."""
    return " | ".join(
        f"{frame.predicate.text}: " + ", ".join(f"{a.role}={a.text}" for a in frame.arguments)
        for frame in model.label([Sentence(text)])[0].frames
    )


KARAKAS = [
    ("രാമൻ രാവണനെ കൊന്നു.", "കൊന്നു: Agent=രാമൻ, Patient=രാവണനെ"),
    ("രാധ കുട്ടിക്ക് പുസ്തകം കൊടുത്തു.", "കൊടുത്തു: Agent=രാധ, Beneficiary=കുട്ടിക്ക്, Patient=പുസ്തകം"),
    ("സീത രാമനോട് സംസാരിച്ചു.", "സംസാരിച്ചു: Agent=സീത, Participant=രാമനോട്"),
    ("അമ്മ കുട്ടിയെ ഉറക്കി.", "ഉറക്കി: Causer=അമ്മ, Patient=കുട്ടിയെ"),
    ("അമ്മ കുട്ടിയെ ചോറ് ഊട്ടി.", "ഊട്ടി: Causer=അമ്മ, Experiencer=കുട്ടിയെ, Patient=ചോറ്"),
    ("അമ്മ മകനെക്കൊണ്ട് പാൽ കുടിപ്പിച്ചു.", "കുടിപ്പിച്ചു: Causer=അമ്മ, Agent=മകനെക്കൊണ്ട്, Patient=പാൽ"),
    ("പന്ത് കുട്ടി എറിഞ്ഞു.", "എറിഞ്ഞു: Patient=പന്ത്, Agent=കുട്ടി"),
    ("കാറ്റ് മരം വീഴ്ത്തി.", "വീഴ്ത്തി: Agent=കാറ്റ്, Patient=മരം"),
    ("എനിക്ക് മലയാളം അറിയാം.", "അറിയാം: Experiencer=എനിക്ക്, Patient=മലയാളം"),
    ("എനിക്ക് മാങ്ങ ഇഷ്ടമാണ്.", "ഇഷ്ടമാണ്: Experiencer=എനിക്ക്, Patient=മാങ്ങ"),
    ("അവൾ അവനെ സ്നേഹിക്കുന്നു.", "സ്നേഹിക്കുന്നു: Experiencer=അവൾ, Patient=അവനെ"),
    ("രാവണൻ രാമനാൽ കൊല്ലപ്പെട്ടു.", "കൊല്ലപ്പെട്ടു: Patient=രാവണൻ, Agent=രാമനാൽ"),
    ("അവൻ വടിയാൽ പാമ്പിനെ അടിച്ചു.", "അടിച്ചു: Agent=അവൻ, Instrument=വടിയാൽ, Patient=പാമ്പിനെ"),
    ("അവൻ ചുറ്റികകൊണ്ട് അടിച്ചു.", "അടിച്ചു: Agent=അവൻ, Instrument=ചുറ്റികകൊണ്ട്"),
    ("ഇല വീണു.", "വീണു: Agent=ഇല"),
    ("വാതിൽ തുറന്നു.", "തുറന്നു: Patient=വാതിൽ"),
    ("എന്റെ അച്ഛൻ പുതിയ വീട്ടിൽ താമസിക്കുന്നു.", "താമസിക്കുന്നു: Agent=എന്റെ അച്ഛൻ, Location=പുതിയ വീട്ടിൽ"),
]
CLAUSES = [
    ("രാമൻ കടയിൽ പോയി പഴം വാങ്ങി.", "പോയി: Agent=രാമൻ, Location=കടയിൽ | വാങ്ങി: Agent=രാമൻ, Patient=പഴം"),
    ("രാമൻ എഴുതിയ കത്ത് സീത വായിച്ചു.", "എഴുതിയ: Agent=രാമൻ, Patient=കത്ത് | വായിച്ചു: Patient=രാമൻ എഴുതിയ കത്ത്, Agent=സീത"),
    ("രാമൻ വീണ മാങ്ങ എടുത്തു.", "വീണ: Agent=മാങ്ങ | എടുത്തു: Agent=രാമൻ, Patient=വീണ മാങ്ങ"),
    ("മഴ പെയ്യുമെന്ന് ഞാൻ കരുതി.", "പെയ്യുമെന്ന്: Agent=മഴ | കരുതി: Content=മഴ പെയ്യുമെന്ന്, Experiencer=ഞാൻ"),
    ("മഴ പെയ്തതിനാൽ കളി മുടങ്ങി.", "പെയ്തതിനാൽ: Agent=മഴ | മുടങ്ങി: Cause=മഴ പെയ്തതിനാൽ, Agent=കളി"),
    ("അവൻ പാൽ വാങ്ങാൻ പോയി.", "വാങ്ങാൻ: Agent=അവൻ, Patient=പാൽ | പോയി: Agent=അവൻ, Purpose=പാൽ വാങ്ങാൻ"),
    ("അവർ തീവണ്ടിയിൽ യാത്ര ചെയ്തു.", "യാത്ര ചെയ്തു: Agent=അവർ, Location=തീവണ്ടിയിൽ"),
    ("രാമനും സീതയും കാട്ടിലേക്ക് പോയി.", "പോയി: Agent=രാമനും സീതയും, Location=കാട്ടിലേക്ക്"),
    ("രാമനാണ് പാട്ട് പാടിയത്.", "പാടിയത്: Agent=രാമനാണ്, Patient=പാട്ട്"),
    ("പോലീസ് കള്ളനെ അറസ്റ്റ് ചെയ്തു.", "അറസ്റ്റ് ചെയ്തു: Agent=പോലീസ്, Patient=കള്ളനെ"),
    ("എനിക്ക് നീന്താൻ കഴിയും.", "നീന്താൻ കഴിയും: Experiencer=എനിക്ക്"),
    ("ഷീല സന്ദീപിന് ഒരു പേന നൽകി.", "നൽകി: Agent=ഷീല, Beneficiary=സന്ദീപിന്, Patient=ഒരു പേന"),
    ("രാജു, പാൽ കുടിക്കൂ!", "കുടിക്കൂ: Patient=പാൽ"),
    ("അവൻ ഡോക്ടറാണ്.", ""),
]


@pytest.mark.parametrize(("text", "expected"), KARAKAS + CLAUSES)
def test_roles(model, text, expected):
    assert frames(model, text) == expected


def test_old_spellings_get_the_same_roles_in_their_own_characters(model):
    def old(text):
        for chillu, consonant in zip("ൻർൽൾൺ", "നരലളണ", strict=True):
            text = text.replace(chillu, consonant + "്\u200d")
        return unicodedata.normalize("NFD", text)

    for text, expected in KARAKAS + CLAUSES:
        assert frames(model, old(text)) == old(expected)


def test_the_model_takes_what_the_rules_leave(model):
    (frame,) = model.label([Sentence("അവൾ ഇന്നലെ ആ കടയിൽ നിന്ന് വേഗം വന്നു.")])[0].frames
    assert [(a.role, a.text, a.source) for a in frame.arguments] == [
        ("Agent", "അവൾ", "rule"),
        ("Time", "ഇന്നലെ", "model"),
        ("Source", "ആ കടയിൽ നിന്ന്", "model"),
        ("Manner", "വേഗം", "model"),
    ]


def test_given_words_are_kept(model):
    given = Sentence.from_words(["അവൾ", "കഥയെഴുതി"], ["PRP", None])
    assert [(word.text, word.pos) for word in model.label([given])[0].words] == [("അവൾ", "PRP"), ("കഥയെഴുതി", "VERB")]


def test_only_given_predicates_are_labelled(model):
    text = "രാമൻ കടയിൽ പോയി പഴം വാങ്ങി."
    predicate = Span("വാങ്ങി", text.index("വാങ്ങി"), len(text) - 1)
    (frame,) = model.label([Sentence(text, frames=(Frame(predicate),), predicates_given=True)])[0].frames
    assert frame.predicate == predicate
    assert [argument.text for argument in frame.arguments] == ["രാമൻ", "പഴം"]
    assert model.label([Sentence(text, predicates_given=True)])[0].frames == ()


PIECES = sorted({word for text, _ in KARAKAS + CLAUSES for word in text.split()})
PIECES += [*'ാുെ്ംൽയ.,()"-\u200d\u200c1a_', "ആണ്", "എന്ന്", "എന്ന", "നിന്ന്", "ഉണ്ട്", "തന്നെ", "വളരെ", "ഇന്നലെ", "എന്നിവ", "ായി"]


@settings(derandomize=True, max_examples=250, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(PIECES) | st.text(max_size=2), st.sampled_from(["", " ", " "])), max_size=14))
def test_spans_are_the_users_characters_and_never_overlap(model, pieces):
    text = "".join(piece + gap for piece, gap in pieces)
    (sentence,) = model.label([Sentence(text)])
    assert sentence.text == text
    layers = [sorted([frame.predicate, *frame.arguments], key=lambda span: span.start) for frame in sentence.frames]
    for spans in [sentence.words, *layers]:
        assert all(span.text and text[span.start : span.end] == span.text for span in spans)
        assert all(left.end <= right.start for left, right in pairwise(spans))
    assert all(0 < argument.score <= 1 for frame in sentence.frames for argument in frame.arguments)


def test_a_users_word_classes_add_to_the_shipped_ones_and_win(model, tmp_path):
    (tmp_path / "nouns.txt").write_text("\ufeff[Human]\r\nറോബോട്ട്, ആൻഡ്രോയിഡ്\r\n", encoding="utf-8")
    (tmp_path / "verbs.txt").write_text("[intransitive]\nതുറക്കുക  # by itself\n", encoding="utf-8")
    mine = load_model(tmp_path)
    assert frames(model, "പാത്രം റോബോട്ട് കഴുകി.") == "കഴുകി: Agent=പാത്രം, Patient=റോബോട്ട്"
    assert frames(mine, "പാത്രം റോബോട്ട് കഴുകി.") == "കഴുകി: Patient=പാത്രം, Agent=റോബോട്ട്"
    assert frames(mine, "വാതിൽ തുറന്നു.") == "തുറന്നു: Agent=വാതിൽ"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[giving]\nതരുക\n[gving]\n", "verbs.txt:3: unknown class"),
        ("തരുക\n", "verbs.txt:1: a word comes before any class"),
        ("[giving]\nതന്നു\n", "verbs.txt:2: .* is not a verb"),
    ],
)
def test_a_bad_class_file_is_refused_with_its_line(tmp_path, content, message):
    (tmp_path / "verbs.txt").write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        load_model(tmp_path)


def test_a_folder_with_nothing_to_load_is_refused(tmp_path):
    with pytest.raises(CheckpointError, match="not a Malayalam model folder"):
        load_model(tmp_path)


def test_the_conceptual_graph():
    (sentence,) = srl_neural.load(language="ml").label("രാമൻ രാവണനെ കൊന്നു.")
    assert "{കൊന്നു (രാമൻ: Agent) (രാവണനെ: Patient)}" in linear(sentence)


def test_the_rules_alone_give_only_karakas_scored_by_role():
    (sentence,) = srl_neural.load(RULES, language="ml").label("രാധ ഇന്നലെ കുട്ടിക്ക് പുസ്തകം കൊടുത്തു.")
    arguments = sentence.frames[0].arguments
    assert [(a.role, a.source) for a in arguments] == [("Agent", "rule"), ("Beneficiary", "rule"), ("Patient", "rule")]
    assert len({argument.score for argument in arguments}) == 3


def test_a_stored_fallback_of_format_1_still_labels(tmp_path):
    stored = load_model(Path(__file__).with_name("fallback-format-1"))
    stored.save(tmp_path)
    for opened in stored, load_model(tmp_path):
        assert frames(opened, "കുട്ടി ഇന്നലെ വളരെ പതുക്കെ ഓടി.") == "ഓടി: Agent=കുട്ടി, When=ഇന്നലെ, How=വളരെ പതുക്കെ"


@pytest.mark.parametrize("folder", [None, RULES], ids=["model", "rules"])
@pytest.mark.parametrize(
    ("text", "graph"),
    [
        ("എനിക്ക് രണ്ട് മക്കളുണ്ട്.", "{ഉണ്ട് (എനിക്ക്: Experiencer) (രണ്ട് മക്കൾ: Patient)}"),
        ("അവന് പണമില്ല.", "{¬ഇല്ല (അവന്: Experiencer) (പണം: Patient)}"),
        ("അവൾ കത്തെഴുതി.", "{എഴുതി (അവൾ: Agent) (കത്ത്: Patient)}"),
        ("അവൾ കഥയെഴുതി.", "{എഴുതി (അവൾ: Agent) (കഥ: Patient)}"),
        ("അവൻ വോട്ടുചെയ്തു.", "{വോട്ടുചെയ്തു (അവൻ: Agent)}"),
        ("എനിക്കറിയാം.", "{അറിയാം (എനിക്ക്: Experiencer)}"),
    ],
)
def test_a_noun_joined_to_its_verb_is_shown_whole(folder, text, graph):
    (sentence,) = load_model(folder).label([Sentence(text)])
    assert graph in linear(sentence)
    for span in *sentence.words, *sentence.spans():
        assert text[span.start : span.end] == span.text
        assert not unicodedata.category(span.text[0]).startswith("M")


def test_tables_and_drawings_show_whole_words_and_polarity(model):
    (sentence,) = model.label([Sentence("അവന് പണമില്ല.")])
    shown = table.dumps(sentence, words=True)
    assert "പണം/NOUN ഇല്ല/VERB" in shown
    assert "  ഇല്ല (negated)\n" in shown
    assert shown.endswith("  പണം\n\n")
    assert 'label="¬ഇല്ല"' in "".join(dot([sentence]))


def test_a_sentence_gets_the_same_frames_alone_as_in_a_batch(model):
    sentences = [Sentence(text) for text, _ in CLAUSES] + [Sentence(""), Sentence("അവൻ വന്നു , " * 150)]
    assert model.label(sentences) == [model.label([sentence])[0] for sentence in sentences]


def test_labelling_imports_neither_torch_nor_scikit_learn():
    code = "import srl_neural, sys; srl_neural.load(language='ml').label('അവൻ ഇന്നലെ വന്നു.'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "srl_neural.malayalam.learned" in modules
    assert not {"torch", "sklearn", "scipy"} & set(modules)
