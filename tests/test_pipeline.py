"""The embedded model, as users call it."""

import json
import pickle
import unicodedata
from itertools import islice, repeat

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

import srl_neural
from srl_neural.core.files import shipped
from srl_neural.core.normalise import text_key
from srl_neural.formats.jsonl import from_record

HELPING = "Nam giúp Huy học bài vào hôm qua."
TEXTS = [
    HELPING,
    "Hôm qua, chị Hòa đã mua ba quyển sách ở Hà Nội.",
    'Ông nói: "Tôi sẽ không bán căn nhà (xây năm 1990) này".',
    "Thủy khỏe hơn vì cô ấy tập thể dục mỗi sáng.",
    "Trời mưa.",
]


@pytest.fixture(scope="module")
def labeller():
    return srl_neural.load(device="cpu", precision="float32")


def roles(sentence, predicate):
    [frame] = [frame for frame in sentence.frames if frame.predicate.text == predicate]
    return {argument.role: argument.text for argument in frame.arguments}


def outline(sentences):
    """The frames, whatever the spelling and spacing."""
    return [
        (text_key(frame.predicate.text), [(a.role, text_key(a.text)) for a in frame.arguments])
        for sentence in sentences
        for frame in sentence.frames
    ]


def check_offsets(text, sentences):
    for sentence in sentences:
        assert text[sentence.offset : sentence.offset + len(sentence.text)] == sentence.text
        assert all(sentence.text[word.start : word.end] == word.text for word in sentence.words)
        for frame in sentence.frames:
            spans = sorted([frame.predicate, *frame.arguments], key=lambda span: span.start)
            assert all(sentence.text[span.start : span.end] == span.text for span in spans)
            assert all(a.end <= b.start for a, b in zip(spans, spans[1:], strict=False))  # noqa: RUF007
            assert all(0 < argument.score <= 1 for argument in frame.arguments)


def test_who_did_what_and_when(labeller):
    found = roles(labeller.label(HELPING)[0], "giúp")
    assert (found["Arg0"], found["ArgM-TMP"]) == ("Nam", "vào hôm qua")


def test_the_subject_of_a_passive_is_arg1_in_text_and_in_trees(labeller):
    tree = "(S (NP-SUB (Np-H Nam)) (VP (V-H bị) (SBAR (S (NP-SUB (Np-H Huy)) (VP (V-H đánh))))) (. .))"
    for sentence in (labeller.label("Nam bị Huy đánh.")[0], labeller.label_sentence(tree=tree)):
        assert roles(sentence, "đánh") == {"Arg1": "Nam", "ArgM-MOD": "bị", "Arg0": "Huy"}


def test_both_label_schemes_give_a_name_its_role(labeller):
    old = "(S (NP-SUB (Np-H Lê_Lan)) (VP (R đã) (V-H mua) (NP-DOB (N-H sách))) (. .))"
    new = "(S (NP-SUB (NP-PN (NNP Lê) (NNP Lan))) (VP (ADV đã) (V-H mua) (NP-DOB (N-H sách))) (PUNCT .))"
    for tree in (old, new):
        assert roles(labeller.label_sentence(tree=tree), "mua") == {"Arg0": "Lê Lan", "ArgM-TMP": "đã", "Arg1": "sách"}


@pytest.mark.parametrize(
    "change",
    [
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("òa", "oà").replace("ủy", "uỷ").replace("ỏe", "oẻ"),
        lambda text: "".join(f" {c} " if c in ',.:"()' else c for c in text),
        lambda text: text.replace(", ", ",").replace(": ", ":").replace(" (", "("),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace('"', "“", 1).replace('"', "”").replace("(", "[").replace(")", "]"),
    ],
)
def test_spelling_and_spacing_change_nothing(labeller, change):
    for text in TEXTS:
        changed = labeller.label(change(text))
        assert outline(changed) == outline(labeller.label(text)) != []
        check_offsets(change(text), changed)


@pytest.mark.parametrize("change", [str.lower, str.upper, lambda text: text[:-1], lambda text: text[:-1] + " 😍👍🏽"])
def test_case_and_endings_leave_the_roles(labeller, change):
    assert outline(labeller.label(change(TEXTS[1]))) == outline(labeller.label(TEXTS[1]))


def test_addresses_and_foreign_words(labeller):
    [sentence] = labeller.label(
        "John Smith đã gửi file PowerPoint cho an.le@example.com qua https://example.com/a?b=1."
    )
    found = roles(sentence, "gửi")
    assert (found["Arg0"], found["Arg1"]) == ("John Smith", "file PowerPoint")
    assert {"an.le@example.com", "https://example.com/a?b=1"} <= {word.text for word in sentence.words}


def test_the_same_verb_twice_gives_two_frames(labeller):
    [sentence] = labeller.label("Nam ăn cơm và Huy ăn phở.")
    assert [(f.predicate.start, f.arguments[0].text) for f in sentence.frames] == [(4, "Nam"), (18, "Huy")]


@pytest.mark.parametrize("text", ["", " \n\t", "...", "\u200b", "_", "Hà Nội, mùa thu 2020.", "😍"])
def test_no_verb_gives_no_frames(labeller, text):
    assert outline(labeller.label(text, trees=True)) == []


def test_a_run_on_is_labelled_to_its_end(labeller):
    text = " ".join(["Nam mua sách ở chợ và Lan bán cá rồi"] * 500) + " Huy đọc báo"
    sentence = labeller.label_sentence(text, trees=True)
    assert len(sentence.frames) >= 1000
    assert roles(sentence, "đọc")["Arg1"] == "báo"
    assert [leaf.word for leaf in sentence.tree.leaves()] == [word.text.replace(" ", "_") for word in sentence.words]


def test_given_words_and_predicates_are_kept(labeller):
    sentence = labeller.label_sentence(words=["Học", "sinh", "đọc_sách", "."])
    assert [word.text for word in sentence.words] == ["Học", "sinh", "đọc sách", "."]
    assert all(word.pos for word in sentence.words)
    [frame] = labeller.label_sentence(HELPING, predicates=[(13, 16)]).frames
    assert (frame.predicate.text, frame.arguments[0].text) == ("học", "Huy")
    assert labeller.label_sentence(HELPING, predicates=[]).frames == ()


def test_a_tree_is_built_only_on_request_and_changes_no_frame(labeller):
    [plain], [parsed] = labeller.label(HELPING), labeller.label(HELPING, trees=True)
    assert plain.tree is None
    assert parsed.frames == plain.frames
    assert [(child.category, child.function) for child in parsed.tree.children[:2]] == [("NP", "SUB"), ("VP", "")]


def test_batching_and_order_change_nothing(labeller):
    singly = [outline(labeller.label(text)) for text in ["", *TEXTS]]
    assert [outline(document) for document in labeller.pipe([*TEXTS[::-1], ""])] == singly[::-1]


def test_pipe_is_lazy_and_refuses_a_lone_string(labeller):
    assert [document[0].text for document in islice(labeller.pipe(repeat("Trời mưa.")), 2)] == ["Trời mưa."] * 2
    with pytest.raises(TypeError, match="label"):
        labeller.pipe(HELPING)


def test_a_table_is_not_labelled_as_its_column_names(labeller):
    frame = pytest.importorskip("pandas").DataFrame({"text": [HELPING]})
    for method in (labeller.pipe, labeller.events):
        for table in (frame, {"text": [HELPING]}):
            with pytest.raises(srl_neural.SrlError, match=r'\["text"\]'):
                method(table)
    assert len(list(labeller.pipe(frame["text"]))) == 1


@pytest.mark.parametrize(
    "mistake",
    [
        lambda labeller: labeller.pipe(5),
        lambda labeller: labeller.pipe(HELPING.encode()),
        lambda labeller: labeller.events(HELPING),
        lambda labeller: labeller.events([[HELPING]]),
        lambda labeller: labeller.label(None),
        lambda labeller: labeller.label_sentence(HELPING, predicates=(4, 8)),
        lambda labeller: labeller.label_sentence(words=HELPING),
        lambda labeller: list(labeller.label_sentences([HELPING])),
        lambda labeller: srl_neural.load(5),
    ],
)
def test_a_wrong_type_is_both_errors(labeller, mistake):
    with pytest.raises(srl_neural.SrlError) as raised:
        mistake(labeller)
    assert isinstance(raised.value, TypeError)


@pytest.mark.parametrize("bad", [None, float("nan"), "refused"])
def test_an_error_from_pipe_names_its_item_and_follows_the_good_ones(labeller, monkeypatch, bad):
    def label(sentences, trees):
        if any(sentence.text == "refused" for sentence in sentences):
            raise srl_neural.SrlError("too long")
        return sentences

    monkeypatch.setattr(labeller, "_label", label)
    documents = labeller.pipe([*["Trời mưa."] * 300, bad, HELPING])
    assert len(list(islice(documents, 300))) == 300
    with pytest.raises(srl_neural.SrlError, match=r"texts\[300\]"):
        next(documents)


def test_numpy_integers_are_offsets(labeller):
    sentence = labeller.label_sentence(HELPING, predicates=np.array([[13, 16]]))
    assert json.dumps(sentence.to_dict()) == json.dumps(
        labeller.label_sentence(HELPING, predicates=[(13, 16)]).to_dict()
    )


def test_events_are_plain_rows_and_empty_cells_keep_their_place(labeller):
    pandas = pytest.importorskip("pandas")
    texts = [None, "Trời đẹp quá. Hôm qua, Lan đã mua cam.", float("nan"), pandas.NA, np.float32("nan"), 2024]
    table = pandas.DataFrame(labeller.events(texts))
    assert list(table[table.predicate == ""].row) == [0, 2, 3, 4, 5]
    assert list(table[table.predicate == ""].sentence) == ["", "", "", "", "2024"]
    [event] = table[table.predicate == "mua"].itertuples()
    assert (event.row, event.who, event.what, event.when, event.aspect) == (1, "Lan", "cam", "Hôm qua", "đã")
    assert texts[1][int(event.start) : int(event.end)] == "mua"


def test_negation_and_voice_from_text(labeller):
    texts = ["Bên B không được chuyển nhượng hợp đồng.", "Nam bị Huy đánh.", "Bạn có mua cam không?"]
    found = {event["predicate"]: (event["negated"], event["passive"]) for event in labeller.events(texts)}
    assert [found[verb] for verb in ("chuyển nhượng", "đánh", "mua")] == [(True, False), (False, True), (False, False)]


def test_a_document_is_plain_data(labeller):
    document = labeller.label("Trời mưa. Lan mua cam.")
    assert json.loads(json.dumps(document.to_dict())) == {"sentences": [sentence.to_dict() for sentence in document]}


def test_no_role_crosses_a_sentence_in_a_record_of_several(labeller):
    text = "Shop giao hàng nhanh. Mua cho mẹ dùng. Đã nhận hàng."
    [record] = labeller.label_batch([from_record({"id": 1, "text": text, "shop": "A"})], trees=True, split=True)
    assert (record.text, record.id, record.extra) == (text, 1, {"shop": "A"})
    assert outline([record]) == outline(labeller.label(text))
    assert len(record.tree.children) == 3
    assert [leaf.start for leaf in record.tree.leaves()] == list(range(len(record.words)))
    check_offsets(text, [record])
    again = from_record(record.to_dict(tree=False))  # with its words and predicates given
    assert outline(labeller.label_batch([again], split=True)) == outline([record])


def test_one_sentence_is_never_split(labeller, monkeypatch):
    monkeypatch.setattr(labeller, "split", None)
    text = "Trời mưa. Lan mua cam."
    assert labeller.label_sentence(text) == next(labeller.label_sentences([srl_neural.Sentence(text)]))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.one_of(st.sampled_from([*HELPING.split(), " ", " ", "\n"]), st.text(max_size=3)), max_size=25))
def test_offsets_hold_for_any_text(labeller, pieces):
    text = " ".join(pieces)
    check_offsets(text, labeller.label(text, trees=True))


def test_a_labeller_travels_to_other_processes_without_its_weights(labeller):
    packed = pickle.dumps(labeller)
    assert len(packed) < 1000
    assert pickle.loads(packed).label(HELPING) == labeller.label(HELPING)


def test_the_embedded_model_is_at_most_40_mb():
    assert sum(path.stat().st_size for path in (shipped("checkpoints") / "default").iterdir()) <= 40e6


@pytest.mark.parametrize(
    "options", [{"device": "cuda:99"}, {"device": "abacus"}, {"language": "fr"}, {"precision": "int1"}]
)
def test_a_bad_option_is_named(options):
    with pytest.raises(srl_neural.SrlError, match=next(iter(options.values()))):
        srl_neural.load(**options)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize("precision", ["float32", "bfloat16"])
def test_a_gpu_agrees_with_the_cpu(labeller, precision):
    on_gpu = srl_neural.load(device="cuda", precision=precision)
    parsed = labeller.label(" ".join(TEXTS), trees=True)
    assert outline(on_gpu.label(" ".join(TEXTS), trees=True)) == outline(parsed)
    assert outline(on_gpu.label_batch(parsed)) == outline(labeller.label_batch(parsed))
