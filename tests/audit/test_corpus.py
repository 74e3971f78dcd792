import unicodedata

import pytest

from srl_neural.audit.corpus import MAX_SENTENCE, MAX_TAGS, read_corpus
from srl_neural.core.errors import InputError, SrlError


def written(tmp_path, text, name="corpus.txt"):
    path = tmp_path / name
    path.write_text(text, encoding="utf-8")
    return path


def tags(corpus):
    return [corpus.tag_names[tag] for tag in corpus.tags]


def test_trees_keep_their_own_tags_and_the_line_of_each_word(tmp_path):
    text = "<s>\n(S (NP-SUB (NNP-H Lan))\n (VP (V:cop-H là) (NP *E*)\n (N-PRD học_sinh)) (- -))\n</s>\n"
    text += "(S (V đi)) (S (V về))"
    corpus = read_corpus([written(tmp_path, text)], "trees")
    assert tags(corpus) == ["NNP", "V:cop", "N", "-", "V", "V"]
    assert corpus.lines.tolist() == [2, 3, 4, 4, 6, 6]


def test_conllu_gives_either_column(tmp_path):
    path = written(tmp_path, "# sent_id = 1\n1\tLan\t_\tPROPN\tNp\t_\t_\t_\t_\t_\n2\tđi\t_\tVERB\t_\t_\t_\t_\t_\t_\n")
    assert tags(read_corpus([path], "conllu")) == ["PROPN", "VERB"]
    with pytest.raises(InputError, match=":3: 'đi' has no XPOS"):
        read_corpus([path], "conllu", column="xpos")


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Lan/Np đi/V", [1, 1]),
        ("Lan\tNp\nđi\tV\n", [1, 2]),
        ("Lan Np\nđi V\n", [1, 2]),
        ("(S (NP (Np Lan))\n (VP (V đi)))", [1, 2]),
        ("# sent_id = 1\n1\tLan\t_\tNp\t_\t_\t_\t_\t_\t_\n2\tđi\t_\tV\t_\t_\t_\t_\t_\t_\n", [2, 3]),
        ('\n{"text": "Lan đi", "tree": "(S (NP (Np Lan)) (VP (V đi)))"}', [2, 2]),
        ("1\tLan\tNp\tB-PER\t2\tsub\n2\tđi\tV\tO\t0\troot\n", [1, 2]),
    ],
    ids=["slashes", "tabs", "spaces", "trees", "conllu", "jsonl", "vncorenlp"],
)
@pytest.mark.parametrize("column", ["upos", None])
def test_the_format_is_detected(tmp_path, text, lines, column):
    corpus = read_corpus([written(tmp_path, text)], column=column)
    assert (corpus.texts, corpus.lines.tolist()) == (["Lan", "đi"], lines)
    assert column is None or tags(corpus) == ["Np", "V"]


def test_segmented_words_are_detected_where_no_tags_are_needed(tmp_path):
    assert read_corpus([written(tmp_path, "Lan đi xe_đạp")], column=None).texts == ["Lan", "đi", "xe_đạp"]
    with pytest.raises(InputError):
        read_corpus([written(tmp_path, "Lan đi xe đạp")], column=None)


def test_sentences_are_counted_in_each_file_and_blank_lines_are_not(tmp_path):
    paths = [written(tmp_path, "a/N b/V\n", "one"), written(tmp_path, "a/N b/V\n\nc/N d/V\n", "two")]
    assert read_corpus(paths).place(5) == {"file": str(paths[1]), "line": 3, "sentence": 2, "word": 2}


def test_spellings_of_one_word_are_one_word_but_case_counts(tmp_path):
    text = f"hòa_bình/N hoà_bình/N {unicodedata.normalize('NFD', 'hòa_bình')}/N Hòa_Bình/Np"
    assert read_corpus([written(tmp_path, text)]).words.tolist() == [0, 0, 0, 1]


@pytest.mark.parametrize(
    ("text", "kind", "message"),
    [
        ("", "tagged", "no words"),
        ("a/N " * (MAX_SENTENCE + 1), "tagged", ":1: the sentence has 1,001 words"),
        ("".join(f"N\tw{n}\n\n" for n in range(MAX_TAGS + 1)), "tagged", "before its tag"),
        ("(S (NP (N a)) (VP (V b)))", "tagged", "use --input trees"),
        ("a/N b/V c/N", "trees", "use --input tagged"),
        ("a b", "words", ":1: 'a' has no tag"),
        ("Mẹ mua cam.", "lines", ":1: the sentence is not segmented"),
        ("Mẹ mua cam.", None, ":1: expected a word, a tab and its tag"),
        ("a/N", "tags", "unknown format"),
    ],
    ids=range(9),
)
def test_unusable_input_is_refused(tmp_path, text, kind, message):
    with pytest.raises(SrlError, match=message):
        read_corpus([written(tmp_path, text)], kind)
