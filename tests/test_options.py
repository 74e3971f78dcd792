"""The options of `load` and `pipe`, from Python and from the command line."""

import json
import pickle
import subprocess
import sys

import pytest

import srl_neural
from srl_neural import SrlError
from srl_neural.cli.main import run
from srl_neural.formats import batches


def words(sentences):
    return [word.text for sentence in sentences for word in sentence.words]


def records(arguments, capsys):
    with pytest.raises(SystemExit) as ending:
        run(["label", "--format", "jsonl", "--words", *map(str, arguments)])
    assert ending.value.code == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_a_lexicon_keeps_its_words_whole(tmp_path, capsys):
    text = "Tôi thích Bánh Mì thịt nướng."
    assert "Bánh Mì thịt nướng" not in words(srl_neural.load().label(text))
    labeller = pickle.loads(pickle.dumps(srl_neural.load(lexicon=["bánh mì thịt nướng"])))
    assert words(labeller.label(text)) == ["Tôi", "thích", "Bánh Mì thịt nướng", "."]
    assert words([labeller.label_sentence(words=["bánh_mì", "thịt", "nướng"])]) == ["bánh mì", "thịt", "nướng"]
    (tmp_path / "words.txt").write_text("bánh_mì_thịt_nướng\n", "utf-8")
    [record] = records(["--text", text, "--lexicon", tmp_path / "words.txt"], capsys)
    assert record["words"][2]["text"] == "Bánh Mì thịt nướng"


def test_line_breaks_can_be_settled(capsys):
    text = "Lan nấu cơm\nNam rửa bát và\nquét nhà"
    counts = [len(srl_neural.load(line_breaks=choice).label(text)) for choice in ("end", "wrap")]
    assert counts == [3, 1]
    assert len(records(["--text", text, "--line-breaks", "end"], capsys)) == 3
    with pytest.raises(SrlError, match="wrap"):
        srl_neural.load(line_breaks="never")


def test_jobs_change_no_frame_and_an_error_comes_in_its_place(monkeypatch):
    monkeypatch.setattr(batches, "_FIRST", 3)
    monkeypatch.setattr(batches, "MAX_SENTENCES", 3)
    labeller = srl_neural.load(device="cpu", precision="float32")
    texts = [f"Nam mua {number} quyển sách." for number in range(20)]
    found = []
    with pytest.raises(SrlError, match=r"texts\[20\]"):
        found.extend(labeller.pipe([*texts, None], jobs=2))

    def frames(documents):
        return [[(s.text, f.predicate, [a[:4] for a in f.arguments]) for s in d for f in s.frames] for d in documents]

    assert frames(found) == frames(labeller.pipe(texts))
    with pytest.raises(SrlError, match="1 or more"):
        labeller.pipe(texts, jobs=0)


def test_jobs_need_no_main_guard_and_read_only_a_little_ahead(tmp_path):
    script = """
import itertools, srl_neural
print("started")
read = itertools.count()
results = srl_neural.load(language="ml").pipe(("അവൾ വന്നു." for _ in read), jobs=2)
assert all(len(document) == 1 for document in itertools.islice(results, 3000))
assert next(read) < 12000
"""
    (tmp_path / "script.py").write_text(script, "utf-8")
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stdout, done.stderr) == (0, "started\n", "")


def test_a_table_in_another_script_is_refused(tmp_path, capsys):
    (tmp_path / "table.csv").write_text("id,text\n1,\n2,അവൾ വന്നു.\n", "utf-8")
    with pytest.raises(SystemExit):
        run(["label", str(tmp_path / "table.csv"), "--column", "text"])
    assert "table.csv:3: this looks like Malayalam" in capsys.readouterr().err
