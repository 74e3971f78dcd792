import json

import numpy as np
import pytest

from srl_neural.core.errors import InputError, SrlError
from srl_neural.core.sentence import Argument, Frame, Sentence, Span
from srl_neural.formats import jsonl


def test_a_record_has_the_documented_shape():
    arguments = (Argument("Arg0", "Nam", 0, 3, 0.98, "rule"),)
    sentence = Sentence("Nam giúp Huy.", frames=(Frame(Span("giúp", 4, 8), arguments),), id="7")
    assert json.loads(jsonl.dumps(sentence, offset=True)) == {
        "text": "Nam giúp Huy.",
        "frames": [
            {
                "predicate": {"text": "giúp", "start": 4, "end": 8},
                "arguments": [{"role": "Arg0", "text": "Nam", "start": 0, "end": 3, "score": 0.98, "source": "rule"}],
            }
        ],
        "id": "7",
        "offset": 0,
    }


def test_negation_and_roots_are_written_when_set_and_read_back():
    frame = Frame(Span("b", 2, 3), (Argument("Agent", "a", 0, 1, root="aa"),), negated=False, root="bb")
    record = Sentence("a b", frames=(frame,)).to_dict()
    assert record["frames"] == [frame.to_dict()]
    assert frame.arguments[0].to_dict() == {"role": "Agent", "text": "a", "start": 0, "end": 1, "root": "aa"}
    assert jsonl.from_record(record).frames == (frame,)


@pytest.mark.parametrize(
    "keys", [{"id": 8}, {"id": 0}, {"id": None}, {"id": {"a": [1]}}, {"doc_id": "007", "meta": [None], "offset": 0}]
)
def test_a_records_other_keys_come_back_as_they_were(keys):
    sentence = jsonl.from_record({"text": "Mưa", **keys})
    assert json.loads(jsonl.dumps(sentence)) == {"text": "Mưa", "frames": [], **keys}
    assert sentence in {sentence}


def test_numpy_numbers_and_arrays_are_read_as_pythons():
    frames = np.array([{"predicate": {"start": np.int64(0), "end": np.int32(3)}}])
    sentence = jsonl.from_record({"text": "Mưa", "frames": frames, "id": np.int64(4), "stars": np.int8(5)})
    frame = {"predicate": {"text": "Mưa", "start": 0, "end": 3}, "arguments": []}
    assert json.loads(jsonl.dumps(sentence)) == {"text": "Mưa", "frames": [frame], "id": 4, "stars": 5}


def test_a_bad_record_is_the_packages_own_error():
    with pytest.raises(SrlError, match="'start' must be a whole number"):
        jsonl.from_record({"text": "Mưa", "frames": [{"predicate": {"start": True, "end": 3}}]})


def test_a_record_stays_one_harmless_line():
    text = "a\u2028b\x85c\x1b[31m\x9b\u202e"
    line = jsonl.dumps(Sentence(text))
    assert line[:-1].isprintable()
    assert json.loads(line)["text"] == text


def test_whole_numbers_may_have_a_point():
    sentence = jsonl.from_record({"text": "Mưa", "frames": [{"predicate": {"start": 0.0, "end": 3.0}}]})
    assert sentence.frames[0].predicate == ("Mưa", 0, 3)


def test_only_frames_make_predicates_given():
    assert not jsonl.from_record({"text": "Mưa", "frames": None, "tree": None}).predicates_given
    assert jsonl.from_record({"text": "Mưa", "frames": []}).predicates_given


def test_a_tree_is_placed_in_the_users_own_text():
    text = "Học  sinh đọc “ho\u0061\u0300”."
    sentence = jsonl.from_record({"text": text, "tree": '(S (N Học_sinh) (V đọc) (" ") (N hòa) (" ") (. .))'})
    assert [word.text for word in sentence.words] == ["Học  sinh", "đọc", "“", "hoa\u0300", "”", "."]
    assert sentence.words[1].pos == "V"


def test_words_or_a_tree_can_stand_for_the_text():
    assert jsonl.from_record({"words": ["Học_sinh", "đọc"]}).text == "Học sinh đọc"
    assert jsonl.from_record({"tree": "(S (N Học_sinh) (V đọc))"}).text == "Học sinh đọc"


def test_a_trace_that_is_listed_as_a_word_counts():
    sentence = jsonl.from_record({"words": ["*E*", "mưa"], "tree": "(S (NP *T*) (NP *E*) (V mưa))"})
    assert [(leaf.word, leaf.start) for leaf in sentence.tree.leaves()] == [("*E*", 0), ("mưa", 1)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "a"', "not one JSON record"),
        ('["a"]', "expected an object"),
        ('{"body": "a"}', "'text' is missing"),
        ('{"text": 3}', "must be a string"),
        ('{"text": "\\ud800"}', "surrogate"),
        ('{"text": "a b", "words": ["a"]}', "goes on after"),
        ('{"text": "a b", "words": ["a", "c"]}', "not next in the text"),
        ('{"text": "a b", "words": [{"start": 2, "end": 3}, {"start": 0, "end": 1}]}', "starts before"),
        ('{"text": "a b", "words": ["a", "b"], "tree": "(S (N a))"}', "the tree has 1 words"),
        ('{"words": ["a"], "tree": "(S (N b))"}', "'a' where the tree has 'b'"),
        ('{"text": "a", "tree": "(S (N a)"}', "closing bracket"),
        ('{"text": "a", "frames": [{}]}', "no 'predicate'"),
        ('{"text": "a", "frames": [{"predicate": {"start": 0, "end": 2}}]}', "outside the text"),
        ('{"text": "ab", "frames": [{"predicate": {"text": "b", "start": 0, "end": 1}}]}', "is 'a', not 'b'"),
        (
            '{"text": "a b", "words": [{"start": 0, "end": 1}], "frames": [{"predicate": {"start": 2, "end": 3}}]}',
            "no word",
        ),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_a_bad_record_names_its_line_and_cause(line, cause):
    with pytest.raises(InputError, match=f"^file:3: .*{cause}"):
        list(jsonl.read(['{"text": "Mưa"}\n', "\n", line], "file"))
