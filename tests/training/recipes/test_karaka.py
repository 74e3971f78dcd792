import pytest

from srl_neural.core.errors import ConfigError, InputError
from srl_neural.core.sentence import Argument, Frame, Sentence, Span
from srl_neural.malayalam import load_model, role_columns
from srl_neural.malayalam.analyser import Analyser
from srl_neural.malayalam.bootstrap import attested_nouns, cued_examples
from srl_neural.malayalam.lexicon import Lexicon
from srl_neural.training.run import train

COLUMNS = "അവൻ PRP Agent\nഇന്നലെ RB When\nവന്നു VM V\n\nഅവൾ PRP Agent\nവളരെ INTF How\nപതുക്കെ RB How\nനടന്നു VM V\n"


def modelled(folder, text):
    (frame,) = load_model(folder).label([Sentence(text)])[0].frames
    return [(argument.role, argument.text) for argument in frame.arguments if argument.source == "model"]


def test_roles_are_read_with_or_without_iob_marks():
    marked = COLUMNS.replace("INTF How", "INTF\tB-How").replace("RB How", "RB I-How").replace("VM V", "VM O")
    plain = list(role_columns.read(COLUMNS.splitlines(), "x"))
    assert [example.tags for example in plain] == [["B-Agent", "B-When", "O"], ["B-Agent", "B-How", "I-How", "O"]]
    assert list(role_columns.read(marked.splitlines(), "x")) == plain


def test_between_tabs_a_word_can_have_spaces():
    ((sentence, tags),) = role_columns.read(["രണ്ട് മണിക്ക്\tN\tTime\r\n"], "x")
    assert ([word.text for word in sentence.words], tags) == (["രണ്ട് മണിക്ക്"], ["B-Time"])


def test_a_missing_column_is_refused_with_its_line():
    with pytest.raises(InputError, match="x:2: expected 3 columns"):
        list(role_columns.read(["അവൻ PRP Agent", "വന്നു VM"], "x"))


def test_training_on_three_columns_teaches_the_users_roles(tmp_path):
    (tmp_path / "roles.txt").write_text(COLUMNS, encoding="utf-8")
    (tmp_path / "mine.toml").write_text(f"kind = 'karaka'\ncolumns = ['{tmp_path / 'roles.txt'}']\n", encoding="utf-8")
    train(tmp_path / "mine.toml", tmp_path / "model")
    assert modelled(tmp_path / "model", "കുട്ടി ഇന്നലെ വളരെ പതുക്കെ ഓടി.") == [("When", "ഇന്നലെ"), ("How", "വളരെ പതുക്കെ")]


def test_training_on_labelled_sentences(tmp_path):
    frame = Frame(Span("വന്നു", 11, 16), (Argument("When", "ഇന്നലെ", 4, 10),))
    train("malayalam", tmp_path, data=[Sentence("അവൻ ഇന്നലെ വന്നു.", frames=(frame,))])
    assert modelled(tmp_path, "അവൾ ഇന്നലെ പോയി.") == [("When", "ഇന്നലെ")]


def test_training_without_data_says_what_to_give(tmp_path):
    with pytest.raises(ConfigError, match="columns"):
        train("malayalam", tmp_path)


def test_unlabelled_text_gives_nouns_and_examples():
    text = ["ചുറ്റികയുടെ പിടി മേശയുടെ അടിയിൽ ഇന്നലെ വീണു."]
    assert attested_nouns(text) == ["ചുറ്റിക"]
    ((sentence, tags),) = cued_examples(Analyser(Lexicon()), ["അവൻ മേശയുടെ അടിയിൽ ഇന്നലെ വീണു"])
    assert len(sentence.words) == 5
    assert tags == ["O", "B-Location", "I-Location", "B-Time", "O"]
