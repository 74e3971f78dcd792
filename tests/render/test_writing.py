import io
import json
import shutil
import subprocess
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from srl_neural.core.sentence import Argument, Frame, Sentence
from srl_neural.core.tree import MAX_DEPTH
from srl_neural.formats import trees
from srl_neural.render import html
from srl_neural.render.terminal import cell, console
from srl_neural.render.writing import write

NASTY = '<script>alert("x")</script>[bold]:smile:&amp;{{7*7}}\\N\\'
FORMATS = ["table", "jsonl", "conll2005", "props", "conllup", "vnsrl", "html", "graph", "dot"]


class Terminal(io.StringIO):
    def isatty(self):
        return True


def labelled(subject="Nam", role="Arg0"):
    plain = Sentence.from_tree(trees.parse("(S (NP (Np x)) (VP (V giúp) (Np Huy) (T à) (R lắm)))"))
    plain = Sentence.from_words([subject, "giúp", "Huy", "à", "lắm"], ["Np", "V", "Np", "T", "R"], plain.tree)
    arguments = [(role, 0, 0.981), ("Arg1", 2, 0.5), ("C-Arg1", 4, None)]
    frame = Frame(plain.span(1, 2), tuple(Argument(r, *plain.span(i, i + 1), score) for r, i, score in arguments))
    return replace(plain, frames=(frame,))


def written(sentence, form, stream_type=io.StringIO, **options):
    write([sentence], stream := stream_type(), form, **options)
    return stream.getvalue()


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.texts, self.depth = [], [], 0
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.depth += tag == "div"
        assert not {"src", "href"} & set(dict(attributes))

    def handle_endtag(self, tag):
        self.depth -= tag == "div"

    def handle_data(self, data):
        self.texts.append(data.strip())


def test_the_table_is_coloured_only_on_a_terminal_that_wants_it(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    plain = written(labelled(), "table")
    assert plain.splitlines()[:3] == ["Nam giúp Huy à lắm", "  giúp", "    Arg0        0.98  Nam"]
    assert "\x1b[94mNam\x1b[0m" in written(labelled(), "table", Terminal)
    monkeypatch.setenv("NO_COLOR", "1")
    assert written(labelled(), "table", Terminal) == plain


@pytest.mark.parametrize("form", FORMATS)
def test_no_format_lets_text_drive_a_terminal(form, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    controls = "\x1b\x07\x9b\u202e"
    shown = written(labelled(f"a{controls}b", f"R{controls}"), form, Terminal, words=True, trees=True)
    assert "giúp" in shown
    assert not set(controls) & set(shown)


def test_markup_stays_text_in_a_terminal():
    assert NASTY in written(labelled(NASTY), "table")
    console(stream := io.StringIO()).print(cell(NASTY), NASTY)
    assert stream.getvalue() == f"{NASTY} {NASTY}\n"


@pytest.mark.parametrize("render", [lambda s: written(s, "html"), lambda s: html.fragment([s])])
def test_html_shows_spans_scores_and_the_tree_as_text(render):
    page = Page(render(labelled(NASTY, NASTY)))
    assert "script" not in page.tags
    assert page.texts.count(NASTY) == 3  # the span, its role and its leaf
    assert {"0.98", "VP", "à"} <= set(page.texts)
    assert page.depth == 0


@pytest.mark.parametrize("form", FORMATS)
def test_the_deepest_tree_and_an_empty_one_can_be_written(form):
    deep = Sentence.from_tree(trees.parse("(S " * (MAX_DEPTH - 1) + "(N mưa)" + ")" * (MAX_DEPTH - 1)))
    assert ("-" if form == "props" else "mưa") in written(deep, form, trees=True)
    assert written(Sentence.from_tree(trees.parse("(S (NP *E*))")), form).strip()


def test_the_linear_graph_joins_continued_arguments_and_quotes_its_own_marks():
    assert written(labelled(), "graph").splitlines()[1] == "{giúp (Nam: Arg0) (Huy … lắm: Arg1)}"
    assert '("a:\\"b)": Arg0)' in written(labelled('a:"b)'), "graph")


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
@pytest.mark.parametrize("subject", [NASTY, "അമ്മ", "ệ" * 9000], ids=["markup", "malayalam", "long"])
def test_graphviz_draws_boxes_and_ovals_with_the_users_text(subject):
    source = written(labelled(subject), "dot")
    drawn = subprocess.run(["dot", "-Tjson"], input=source, capture_output=True, encoding="utf-8", check=True)
    nodes = [node for node in json.loads(drawn.stdout)["objects"] if "shape" in node]
    shapes = {"".join(step.get("text", "") for step in node["_ldraw_"]): node["shape"] for node in nodes}
    assert shapes == {"giúp": "box", subject: "box", "Huy … lắm": "box", "Arg0": "oval", "Arg1": "oval"}
