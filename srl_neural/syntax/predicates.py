"""Find the predicates of a tree by rule: content verbs that head a verb phrase, and predicative adjectives."""

from collections.abc import Iterator

from srl_neural.core.normalise import normalise
from srl_neural.core.tree import Tree
from srl_neural.syntax.constituents import parts

_AUXILIARIES = frozenset({"bị", "được", "phải", "có thể", "không thể", "cần", "nên", "dám", "hãy", "chưa thể"})
_PREPOSITIONAL = frozenset({"về", "ra", "theo", "cho", "vào", "lên", "xuống", "đến", "tới", "qua", "sang", "lại"})
_CLAUSES = ("S", "SQ")


def _word(leaf: Tree) -> str:
    return normalise(leaf.word or "")


def _head_verb(phrase: Tree, children: list[Tree], parent: Tree) -> Tree | None:
    for index, child in enumerate(children):
        if child.word is None or child.category not in ("V", "A") or (child.category == "A" and not child.is_head):
            continue
        if _word(child) in _AUXILIARIES and any(
            later.category in ("V", "VP", "SBAR", "S", "A", "AP") for later in children[index + 1 : index + 3]
        ):
            continue
        bare_modifier = parent.category == "NP" and len(children) == 1
        after_verb = parent.category == "VP" and any(
            sister.category == "V" and sister.end <= phrase.start and _word(sister) not in _AUXILIARIES
            for sister in parent.children
        )
        return None if bare_modifier or (after_verb and _word(child) in _PREPOSITIONAL) else child
    return None


def _predicates(node: Tree, parent: Tree, predicative: bool) -> Iterator[Tree]:
    children = parts(node)
    words = [child for child in children if child.word is not None]
    if node.category == "VP":
        if verb := _head_verb(node, children, parent):
            yield verb
    elif node.category == "AP" and predicative:
        adjectives = [word for word in words if word.category in ("A", "V")]
        yield from sorted(adjectives, key=lambda word: not word.is_head)[:1]
    elif node.category in _CLAUSES:
        yield from [word for word in words if word.category == "V" and _word(word) not in _AUXILIARIES][:1]
    has_verb_phrase = any(child.category == "VP" for child in children)
    for child in children:
        if child.children:
            of_clause = node.category in _CLAUSES and not child.function and not has_verb_phrase
            conjunct = node.category in ("AP", "VP", "UCP") and predicative and not any(w.is_head for w in words)
            yield from _predicates(child, node, child.function == "PRD" or of_clause or conjunct)


def find_predicates(tree: Tree) -> list[tuple[int, int]]:
    """The words of each predicate, as `first` and `last` (exclusive), from left to right."""
    return sorted((leaf.start, leaf.end) for leaf in _predicates(tree, tree, True))
