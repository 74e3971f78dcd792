import random

from safetensors.numpy import load_file

from srl_neural.core.splitting import SentenceSplitter
from srl_neural.core.splitting.classifier import Classifier
from srl_neural.experiments.splitting import Layout, layouts, share_whole
from srl_neural.training.splitter.train import train_splitter

SUBJECTS = ["Mẹ tôi", "Ông Lê Văn An", "Chị Mary Smith", "Công ty", "Các em học sinh"]
VERBS = ["đã mua", "sẽ bán", "muốn xem", "không cần"]
OBJECTS = ["một căn nhà nhỏ", "thuốc có vitamin C", "chiếc xe cũ của anh Nam", "rau, cá và gạo"]
PLACES = ["ở thành phố Huế.", "vào sáng hôm qua.", "tại chợ.", "cho cả gia đình."]


def test_a_splitter_learns_from_sentences_alone(tmp_path):
    rng = random.Random(1)
    sentences = [" ".join(map(rng.choice, (SUBJECTS, VERBS, OBJECTS, PLACES))) for _ in range(300)]
    train_splitter({"news": sentences[20:]}, tmp_path / "weights", documents=1500, report=lambda _: None)
    split = SentenceSplitter(Classifier(load_file(tmp_path / "weights")))
    shares = {layout.name: share_whole(layout, split) for layout in layouts(sentences[:20])}
    assert shares["wrapped at 40"] > 0.9 and shares["one a line, no stop"] > 0.9


def test_a_sentence_that_is_cut_or_joined_is_not_whole():
    layout = Layout(
        "", ["Nam đi. Huy ở nhà Lan về. Mẹ. nấu cơm."], [["Nam đi.", "Huy ở nhà", "Lan về.", "Mẹ. nấu cơm."]]
    )
    assert share_whole(layout, SentenceSplitter(None)) == 0.25
