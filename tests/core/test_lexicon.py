import pytest

from srl_neural import InputError, SrlError
from srl_neural.core.lexicon import Lexicon


def matches(words, text):
    tokens = text.split()
    return [" ".join(tokens[a:b]) for a, b in Lexicon(words).matches(tokens)]


def test_the_longest_word_wins_from_left_to_right():
    words = ["học sâu", "học sâu tăng cường", "cường độ", "mô_hình"]
    assert matches(words, "Mô hình HỌC SÂU tăng cường độ và học sâu tăng") == [
        "Mô hình",
        "HỌC SÂU tăng cường",
        "học sâu",
    ]


def test_accents_count_unless_the_sentence_has_none():
    assert matches(["học sâu"], "tôi học sau bữa tối") == []
    assert matches(["học sâu"], "toi thich hoc sau") == ["hoc sau"]
    assert matches(["hoà bình"], "giải Hòa Bình") == ["Hòa Bình"]


def test_a_file_is_read_as_people_save_it(tmp_path):
    (tmp_path / "words.txt").write_bytes("\ufeffhọc sâu \r\n\r\n  trí tuệ nhân tạo".encode())
    assert Lexicon.of(tmp_path / "words.txt").words == ["học sâu", "trí tuệ nhân tạo"]


def test_what_is_not_a_list_of_words_is_refused(tmp_path):
    (tmp_path / "words.txt").write_text("học sâu\nmáy học\t12\n", "utf-8")
    with pytest.raises(InputError, match=r"words.txt:2: this line has columns"):
        Lexicon.of(tmp_path / "words.txt")
    with pytest.raises(SrlError, match="a list of words"):
        Lexicon.of("học sâu")
    with pytest.raises(SrlError, match="64 syllables"):
        Lexicon(["a " * 65])
