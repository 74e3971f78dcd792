"""Find the predicates of a tree by rule: content verbs that head a verb phrase, and predicative adjectives."""

from collections.abc import Iterator
from dataclasses import replace

from srl_neural.core.errors import SrlError
from srl_neural.core.normalise import normalise
from srl_neural.core.sentence import Frame, Sentence
from srl_neural.core.tree import Tree
from srl_neural.syntax.constituents import parts

_AUXILIARIES = frozenset({"bị", "được", "phải", "có thể", "không thể", "cần", "nên", "dám", "hãy", "chưa thể"})
_PREPOSITIONAL = frozenset({"về", "ra", "theo", "cho", "vào", "lên", "xuống", "đến", "tới", "qua", "sang", "lại"})
_CLAUSES = ("S", "SQ")


def _word(leaf: Tree) -> str:
    return normalise(leaf.word or "")


def _head_verb(children: list[Tree], in_noun_phrase: bool, after_verb: bool) -> Tree | None:
    for index, child in enumerate(children):
        if child.word is None or child.category not in ("V", "A") or (child.category == "A" and not child.is_head):
            continue
        if _word(child) in _AUXILIARIES and any(
            later.category in ("V", "VP", "SBAR", "S", "A", "AP") for later in children[index + 1 : index + 3]
        ):
            continue
        bare_modifier = in_noun_phrase and len(children) == 1
        return None if bare_modifier or (after_verb and _word(child) in _PREPOSITIONAL) else child
    return None


def _predicates(node: Tree, predicative: bool, in_noun_phrase: bool, after_verb: bool) -> Iterator[Tree]:
    children, category = parts(node), node.category
    words = [child for child in children if child.word is not None]
    if category == "VP":
        if verb := _head_verb(children, in_noun_phrase, after_verb):
            yield verb
    elif category == "AP" and predicative:
        adjectives = [word for word in words if word.category in ("A", "V")]
        yield from sorted(adjectives, key=lambda word: not word.is_head)[:1]
    elif category in _CLAUSES:
        yield from [word for word in words if word.category == "V" and _word(word) not in _AUXILIARIES][:1]
    has_verb_phrase = any(child.category == "VP" for child in children)
    conjunct = category in ("AP", "VP", "UCP") and predicative and not any(word.is_head for word in words)
    verbs = (c.end for c in node.children if c.category == "V" and _word(c) not in _AUXILIARIES)
    verb_end = next(verbs, node.end) if category == "VP" else node.end
    for child in children:
        if child.children:
            of_clause = category in _CLAUSES and not child.function and not has_verb_phrase
            own = child.function == "PRD" or of_clause or conjunct
            yield from _predicates(child, own, category == "NP", verb_end <= child.start)


def find_predicates(tree: Tree) -> list[tuple[int, int]]:
    """The words of each predicate, as `first` and `last` (exclusive), from left to right."""
    return sorted((leaf.start, leaf.end) for leaf in _predicates(tree, True, False, False))


def tree_of(sentence: Sentence) -> Tree:
    if sentence.tree is None:
        raise SrlError(
            f"this model needs a tree, and {sentence.text[:40]!r} has none: give it --input trees, "
            "or for Vietnamese open it with srl_neural.load, which parses the text"
        )
    return sentence.tree


def with_predicates(sentence: Sentence, language: str) -> Sentence:
    """A sentence as a model of trees labels it: with its given predicates, or else with those that the rules find."""
    if not sentence.text.strip():
        return replace(sentence, frames=())
    if sentence.predicates_given:
        return sentence
    tree = tree_of(sentence)
    if language != "vi":
        raise SrlError(
            "this model is not of Vietnamese, the only language whose predicates are found by rule: "
            f'give the predicates of {sentence.text[:40]!r}, or train a config of kind "text"'
        )
    return replace(sentence, frames=tuple(Frame(sentence.span(*words)) for words in find_predicates(tree)))
