import io
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from srl_neural.core.errors import InputError
from srl_neural.core.sentence import Argument, Frame, Sentence
from srl_neural.core.tree import Tree
from srl_neural.formats.reading import read
from srl_neural.render.writing import write

QUICK = settings(derandomize=True, max_examples=60, deadline=None, database=None)
WORDS = [
    "Nam",
    "học sinh",
    "đọc",
    "(",
    ")",
    "*",
    "-",
    "#",
    "_",
    '"',
    "<b>",
    "a:b|c",
    "(A0*",
    "കത്ത്",
    "ho\u0300a",
    "1",
    "x.vn/(a)",
]
ROLES = ["Arg0", "Arg1", "ArgM-TMP", "C-Arg1", "R-Arg0", "Agent", "người-làm", "Người làm (chính)", "5%20|*"]


@st.composite
def trees(draw, words, first, last):
    if last - first == 1:
        leaf = Tree(draw(st.sampled_from(["N-H", "V", "."])), first, last, (), words[first].replace(" ", "_"))
        return Tree("NP", first, last, (leaf,)) if len(words) == 1 or draw(st.booleans()) else leaf
    cuts = [first, *sorted(draw(st.sets(st.integers(first + 1, last - 1), min_size=1))), last]
    children = tuple(draw(trees(words, cuts[i], cuts[i + 1])) for i in range(len(cuts) - 1))
    return Tree(draw(st.sampled_from(["S", "VP", "NP-SUB"])), first, last, children)


@st.composite
def sentences(draw):
    words = draw(st.lists(st.sampled_from(WORDS), min_size=1, max_size=7))
    sentence = Sentence.from_tree(draw(trees(words, 0, len(words))))
    frames = {}
    for _ in range(draw(st.integers(0, 3))):
        cuts = sorted(draw(st.sets(st.integers(0, len(words)), min_size=2)))
        spans = [sentence.span(cuts[i], cuts[i + 1]) for i in range(len(cuts) - 1)]
        predicate = spans.pop(draw(st.integers(0, len(spans) - 1)))
        arguments = tuple(Argument(draw(st.sampled_from(ROLES)), *span) for span in spans if draw(st.booleans()))
        frames[predicate.start] = Frame(predicate, arguments)
    return replace(sentence, frames=tuple(frames[start] for start in sorted(frames)), predicates_given=True)


def written(originals, form):
    stream = io.StringIO()
    write(originals, stream, form, words=True, trees=True)
    return stream.getvalue()


@pytest.mark.parametrize(("form", "kind"), [("jsonl", "jsonl"), ("conll2005", "conll2005"), ("conllup", "conllu")])
@QUICK
@given(originals=st.lists(sentences(), min_size=1, max_size=2))
def test_what_is_written_reads_back(form, kind, originals):
    back = list(read(io.StringIO(written(originals, form)), "file", kind))
    assert [(s.text, s.words, s.frames) for s in back] == [(s.text, s.words, s.frames) for s in originals]
    if form != "conllup":
        assert [str(s.tree) for s in back] == [str(s.tree) for s in originals]


@pytest.mark.parametrize(("form", "kind"), [("jsonl", "jsonl"), ("conll2005", "conll2005"), ("conllup", "conllu")])
@QUICK
@given(original=sentences(), data=st.data())
def test_a_damaged_file_is_read_soundly_or_refused_with_its_line(form, kind, original, data):
    text = written([original], form)
    at = data.draw(st.integers(0, len(text) - 1))
    patch = data.draw(st.sampled_from(["", "(", ")", "*", "\t", "\n", "\n\n", "9", "-", '"', "null", " ", "²"]))
    try:
        back = list(read(io.StringIO(text[:at] + patch + text[at + 1 :]), "file", kind))
    except InputError as error:
        assert error.line >= 1
        return
    for sentence in back:
        spans = [span for frame in sentence.frames for span in (frame.predicate, *frame.arguments)]
        assert all(sentence.text[span.start : span.end] == span.text for span in (*spans, *sentence.words))
