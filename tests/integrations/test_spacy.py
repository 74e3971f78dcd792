import shutil

import pytest
import spacy
from spacy.tokens import DocBin

import srl_neural
from srl_neural.core.files import shipped

TEXTS = ["Trời mưa.  Lan mua cam.", "", "Nam đọc sách."]


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("xx")
    nlp.add_pipe("srl_neural", config={"device": "cpu"})
    return nlp


def test_frames_and_spans_are_placed_in_the_document(nlp):
    doc = nlp(TEXTS[0])
    frame = doc._.frames[-1]
    assert [doc.text[span.start : span.end] for span in (frame.predicate, *frame.arguments)] == ["mua", "Lan", "cam"]
    spans = [(span.label_, span.text) for span in doc.spans["srl"] if span.id_ == str(len(doc._.frames) - 1)]
    assert spans == [("predicate", "mua"), ("Arg0", "Lan"), ("Arg1", "cam")]
    assert "Arg1" in spacy.displacy.render(doc, style="span", options={"spans_key": "srl"})
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    assert next(DocBin().from_bytes(stored).get_docs(nlp.vocab))._.frames == doc._.frames


def test_pipe_labels_one_batch(nlp, monkeypatch):
    labeller, sizes = nlp.get_pipe("srl_neural").labeller, []
    label = labeller.label_batch
    monkeypatch.setattr(labeller, "label_batch", lambda batch, **kw: sizes.append(len(batch)) or label(batch, **kw))
    assert [bool(doc._.frames) for doc in nlp.pipe(TEXTS)] == [True, False, True]
    assert sizes == [3]


def test_a_saved_pipeline_loads(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path)(TEXTS[2])._.frames == nlp(TEXTS[2])._.frames


def test_a_saved_pipeline_takes_the_users_model_along(tmp_path):
    model = shutil.copytree(shipped("checkpoints") / "malayalam", tmp_path / "model")
    nlp = spacy.blank("xx")
    nlp.add_pipe("srl_neural", config={"model": str(model), "language": "ml"})
    nlp.to_disk(tmp_path / "saved")
    shutil.rmtree(model)
    text = "അമ്മ കുട്ടിക്ക് പുസ്തകം കൊടുത്തു."
    frames = srl_neural.load(language="ml").label(text)[0].frames
    assert spacy.load(tmp_path / "saved")(text)._.frames == list(frames) != []
