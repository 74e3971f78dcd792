"""The output of vnSRL (Pham, Pham and Le-Hong): the tree without punctuation, then a line for each predicate."""

from srl_neural.core.labels import PUNCT
from srl_neural.core.sentence import AnySpan, Sentence
from srl_neural.core.tree import Tree
from srl_neural.formats.words import joined

_BRACKETS = str.maketrans({"(": "LBKT", ")": "RBKT"})


def _token(word: str, tag: str | None) -> str:
    """The word as vnSRL prints it: brackets by name, and other punctuation not at all."""
    token = joined(word).translate(_BRACKETS)
    return "" if tag == PUNCT and not any(map(str.isalnum, token)) else token


def _brackets(node: Tree) -> str:
    if node.word is None:
        inside = " ".join(filter(None, map(_brackets, node.children)))
    else:
        inside = _token(node.word, node.category)
    return inside and f"( {node.label.translate(_BRACKETS)} {inside} )"


def dumps(sentence: Sentence) -> str:
    tokens = [_token(word.text, word.pos) for word in sentence.words]

    def phrase(span: AnySpan) -> str:
        first, last = sentence.word_range(span)
        return " ".join(filter(None, tokens[first:last])) or joined(span.text)

    tree = sentence.tree
    if tree is None:
        leaves = (Tree(word.pos or "X", index, index + 1, (), word.text) for index, word in enumerate(sentence.words))
        tree = Tree("S", 0, len(tokens), tuple(leaves))
    lines = [_brackets(tree) or "( S *E* )"]
    for frame in sentence.frames:
        arguments = "".join([f"{joined(argument.role)}: {phrase(argument)} - " for argument in frame.arguments])
        lines.append(f"- Predicate: {phrase(frame.predicate)} - {arguments}")
    return "\n".join(lines) + "\n\n"
