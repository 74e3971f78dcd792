import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from srl_neural.core.errors import InputError
from srl_neural.core.sentence import Sentence
from srl_neural.formats import conllu, conllup
from srl_neural.formats.reading import read_file, read_files

WORDS, ROLES = (Path(__file__).parents[2] / "examples" / name for name in ("gold.conllu", "gold.conllup"))


def test_conllu_alone_keeps_text_words_and_names():
    first, _ = read_file(WORDS, "conllu")
    assert (first.id, first.text, first.predicates_given) == ("s1", "Học sinh đọc sách.", False)
    assert [(word.text, word.pos) for word in first.words] == [
        ("Học sinh", "N"),
        ("đọc", "V"),
        ("sách", "N"),
        (".", "PUNCT"),
    ]


@pytest.mark.parametrize("paths", [[ROLES], [WORDS, ROLES], [ROLES, WORDS]])
def test_propositions_join_their_words(paths):
    _, second = read_files(paths, "conllu")
    assert second.frames[0].predicate.text == "đến"
    assert [a[:2] for a in second.frames[0].arguments] == [("ArgM-TMP", "Mai"), ("Arg0", "Lan")]


def test_the_words_are_found_by_name_or_as_the_only_other_file(tmp_path):
    expected = list(read_file(ROLES, "conllu"))
    roles = shutil.copy(ROLES, tmp_path / "vi-up-dev.conllup")
    with pytest.raises(InputError, match=r"name its \.conllu"):
        list(read_file(roles, "conllu"))
    assert list(read_files([roles, WORDS], "conllu")) == expected
    shutil.copy(WORDS, tmp_path / "vi-ud-dev.conllu")
    assert list(read_file(roles, "conllu")) == expected


def test_written_rows_start_with_the_columns_of_universal_propositions():
    lines = "".join(conllup.write(read_file(ROLES, "conllu"))).splitlines()
    assert lines[1] == "# sent_id = s1"
    assert lines[4] == "2\tread.01\tA0:1|A1:3\tA0:1-1|A1:3-3\tđọc\tV"


def test_sentence_ids_are_single_unique_tokens():
    names = ["doc 1", "doc 1", None, 3, "6", None]
    text = "".join(conllup.write(replace(Sentence.from_words("a"), id=name) for name in names))
    assert re.findall("sent_id = (.*)", text) == ["doc_1", "doc_1-2", "3", "3-4", "6", "6-6"]


def test_the_newest_vietnamese_tags_are_mapped():
    rows = [
        ("Họ", "PRON", "Pro"),
        ("đã", "ADV", "Adv"),
        ("được", "AUX", "AUX"),
        ("ở", "ADP", "Pre"),
        ("đó", "PRON", "New"),
    ]
    lines = [f"{n}\t{word}\t_\t{upos}\t{xpos}" + "\t_" * 5 for n, (word, upos, xpos) in enumerate(rows, 1)]
    [sentence] = conllu.read(lines, "file")
    assert [word.pos for word in sentence.words] == ["P", "R", "V", "E", "P"]


def test_a_multiword_token_is_one_word_and_an_empty_node_none():
    lines = """# global.columns = ID FORM UPOS UP:PRED UP:ARGSPANS
        1-2,കത്തെഴുതി,_,_,_
        1,കത്ത്,NOUN,_,_
        2,എഴുതി,VERB,write.01,A0:3-3
        2.1,അത്,PRON,_,_
        3,അവൻ,PRON,_,_""".replace(",", "\t")
    (sentence,) = conllu.read(lines.splitlines(), "file")
    assert sentence.text == "കത്തെഴുതി അവൻ"
    assert (sentence.frames[0].predicate.text, sentence.frames[0].arguments[0].text) == ("കത്തെഴുതി", "അവൻ")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("= s2", "= s3", "8: this is sentence 's3'"),
        ("A1:3-3", "A1:3-9", "4: the span 3-9"),
        ("A1:3-3", "A1", "4: expected an argument"),
        ("5\t_\t_\t_\n", "", "8: 4 words here, but 5"),
        ("5\t_\t_\t_\n", "5 _ _ _\n", "13: expected 4 columns"),
        ("\n\n#", "\n#", "8: .*blank line missing"),
        ("5\t_\t_\t_\n", "5\t_\t_\t_\n\n1\t_\t_\t_\n", "15: .*past the end"),
    ],
)
def test_a_bad_block_names_its_line(old, new, message):
    lines = ROLES.read_text("utf-8").replace(old, new).splitlines()
    with pytest.raises(InputError, match=f"^file:{message}"):
        list(conllu.read(lines, "file", (WORDS.read_text("utf-8").splitlines(), "words")))
