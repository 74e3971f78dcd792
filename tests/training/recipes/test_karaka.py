import pytest

from srl_neural.core.errors import InputError, SrlError
from srl_neural.core.sentence import Argument, Frame, Sentence, Span
from srl_neural.malayalam import load_model, role_columns
from srl_neural.training.run import train

COLUMNS = "അവൻ PRP Agent\nഇന്നലെ RB When\nവന്നു VM V\n\nഅവൾ PRP Agent\nവളരെ INTF How\nപതുക്കെ RB How\nനടന്നു VM V\n"


def modelled(folder, text):
    (frame,) = load_model(folder).label([Sentence(text)])[0].frames
    return [(argument.role, argument.text) for argument in frame.arguments if argument.source == "model"]


def roles(sentence):
    return [(frame.predicate.text, a.role, a.text) for frame in sentence.frames for a in frame.arguments]


def test_roles_are_read_with_or_without_iob_marks():
    marked = COLUMNS.replace("INTF How", "INTF\tB-How").replace("RB How", "RB I-How").replace("VM V", "VM O")
    plain = list(role_columns.read(COLUMNS.splitlines(), "x"))
    assert [roles(sentence) for sentence in plain] == [
        [("വന്നു", "Agent", "അവൻ"), ("വന്നു", "When", "ഇന്നലെ")],
        [("നടന്നു", "Agent", "അവൾ"), ("നടന്നു", "How", "വളരെ പതുക്കെ")],
    ]
    assert list(role_columns.read(marked.splitlines(), "x")) == plain


def test_between_tabs_a_word_can_have_spaces():
    (sentence,) = role_columns.read(["രണ്ട് മണിക്ക്\tN\tTime\r\n", "വരൂ\tV\tO"], "x")
    assert [word.text for word in sentence.words] == ["രണ്ട് മണിക്ക്", "വരൂ"]
    assert roles(sentence) == [("വരൂ", "Time", "രണ്ട് മണിക്ക്")]


def test_a_missing_column_is_refused_with_its_line():
    with pytest.raises(InputError, match="x:2: expected 3 columns"):
        list(role_columns.read(["അവൻ PRP Agent", "വന്നു VM"], "x"))


def test_training_on_three_columns_teaches_the_users_roles(tmp_path):
    (tmp_path / "roles.txt").write_text(COLUMNS, encoding="utf-8")
    (tmp_path / "mine.toml").write_text(f"kind = 'karaka'\ncolumns = ['{tmp_path / 'roles.txt'}']\n", encoding="utf-8")
    train(tmp_path / "mine.toml", tmp_path / "model")
    assert modelled(tmp_path / "model", "കുട്ടി ഇന്നലെ വളരെ പതുക്കെ ഓടി.") == [("When", "ഇന്നലെ"), ("How", "വളരെ പതുക്കെ")]


def test_the_rules_give_the_karakas_that_a_small_corpus_lacks(tmp_path):
    train("malayalam", tmp_path, data=list(role_columns.read(COLUMNS.splitlines(), "x")))
    assert ("കൊടുത്തു", "Beneficiary", "കുട്ടിക്ക്") in roles(load_model(tmp_path).label([Sentence("അമ്മ കുട്ടിക്ക് കൊടുത്തു.")])[0])


def test_training_on_labelled_sentences(tmp_path):
    frame = Frame(Span("വന്നു", 11, 16), (Argument("When", "ഇന്നലെ", 4, 10),))
    train("malayalam", tmp_path, data=[Sentence("അവൻ ഇന്നലെ വന്നു.", frames=(frame,))])
    assert modelled(tmp_path, "അവൾ ഇന്നലെ പോയി.") == [("When", "ഇന്നലെ")]


def test_training_without_the_corpus_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setenv("SRL_NEURAL_DATA", str(tmp_path))
    with pytest.raises(SrlError, match="data fetch"):
        train("malayalam", tmp_path / "model")


def test_spans_that_cannot_be_learned_are_counted(tmp_path):
    frame = Frame(Span("വന്നു", 4, 9), (Argument("Agent", "അവൻ", 0, 3), Argument("Time", "ന്നു", 5, 9)))
    with pytest.warns(UserWarning, match="1 of 2 spans"):
        train("malayalam", tmp_path, data=[Sentence("അവൻ വന്നു.", frames=(frame,))])


def test_the_rules_alone_learn_the_precision_of_each_role(tmp_path):
    frame = Frame(Span("വന്നു", 4, 9), (Argument("Agent", "അവൻ", 0, 3),))
    train("malayalam-rules", tmp_path, data=[Sentence("അവൻ വന്നു.", frames=(frame,))] * 8)
    assert load_model(tmp_path).label([Sentence("അവൾ പോയി.")])[0].frames[0].arguments[0].score == 0.9
