"""JSON Lines: one record for each sentence."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from srl_neural.core.errors import InputError, RecordError
from srl_neural.core.roles import ROLE_PREFIXES
from srl_neural.core.sentence import Argument, Frame, Notation, Record, Sentence, Span, Target, Word
from srl_neural.core.tree import Tree, with_brackets
from srl_neural.formats import trees
from srl_neural.formats.alignment import align, composed_offsets, letters
from srl_neural.formats.conventions import Conventions

to_record = Sentence.to_dict

_LAYERS = ("text", "frames", "words", "tree")
_UNSAFE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_KINDS = {str: "a string", int: "a whole number", float: "a number", list: "a list", bool: "true or false"}


def _plain(value: Any) -> Any:
    """Python's own types for numpy's numbers and arrays, which pandas and Arrow hand out."""
    return value.tolist() if hasattr(value, "tolist") else value


def _json_value(value: Any) -> Any:
    """For what a record made in Python may hold besides JSON's types, such as a date."""
    return str(value) if _plain(value) is value else _plain(value)


_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, default=_json_value).encode


def _optional(record: object, key: str, kind: type) -> Any:
    """A null counts as a missing key, as it does in Arrow tables."""
    if not isinstance(record, Mapping):
        raise ValueError(f"expected an object with the key {key!r}, found {str(record)[:30]!r}")
    value = record.get(key)
    if value is None or type(value) is kind:
        return value
    value = _plain(value)
    if kind is int and type(value) is float and value.is_integer():  # as pandas writes them
        return int(value)
    if type(value) is not kind and (kind, type(value)) not in ((float, int), (list, tuple)):
        raise ValueError(f"{key!r} must be {_KINDS[kind]}, not {str(value)[:30]!r}")
    return value


def _required(record: object, key: str, kind: type) -> Any:
    value = _optional(record, key, kind)
    if value is None:
        raise ValueError(f"the key {key!r} is missing")
    return value


def _span(record: object, text: str) -> Span:
    start, end = _required(record, "start", int), _required(record, "end", int)
    if not 0 <= start < end <= len(text):
        raise ValueError(f"the span {start} to {end} is empty or outside the text, which has {len(text)} characters")
    span = Span(text[start:end], start, end)
    stated = _optional(record, "text", str)
    if stated is not None and stated != span.text:
        # A file's accents may have been decomposed after its offsets were counted; the stated text proves it.
        if end < len(places := composed_offsets(text)) and text[places[start] : places[end]] == stated:
            return Span(stated, places[start], places[end])
        raise ValueError(f"text[{start}:{end}] is {span.text[:30]!r}, not {stated[:30]!r}; offsets count code points")
    if span.text.isspace():
        raise ValueError(f"the span {start} to {end} holds only white space")
    return span


def _argument(record: object, text: str) -> Argument:
    role = _required(record, "role", str)
    if not role.strip():
        raise ValueError("an argument has an empty role")
    score, source = _optional(record, "score", float), _optional(record, "source", str)
    return Argument(role, *_span(record, text), score, source, _optional(record, "root", str))


def _frame(record: object, text: str) -> Frame:
    arguments = tuple(_argument(argument, text) for argument in _optional(record, "arguments", list) or ())
    unknown = tuple(_span(span, text) for span in _optional(record, "unknown", list) or ())
    if not isinstance(record, Mapping) or record.get("predicate") is None:
        raise ValueError("a frame has no 'predicate'")
    negated, root = _optional(record, "negated", bool), _optional(record, "root", str)
    return Frame(_span(record["predicate"], text), arguments, unknown, negated, root)


def _notation(record: Mapping[str, Any], frames: Sequence[Frame], text: str) -> Notation:
    """What a record keeps of the CoNLL file that it was converted from."""
    targets = []
    for given, frame in zip(record["frames"] if frames else (), frames, strict=True):
        if lemma := _optional(given, "lemma", str):
            start = _optional(given, "target", int)
            if start is not None and not 0 <= start < len(text.rstrip()):
                raise ValueError(f"the target {start} is outside the text")
            first = frame.predicate.start
            targets.append(Target(first, first if start is None else start, lemma, _optional(given, "sense", str)))
    prefix = record.get("role_prefix")
    return Notation(tuple(targets), prefix if prefix in ROLE_PREFIXES else "A")


def _tagged(words: tuple[Word, ...], leaves: list[Tree]) -> tuple[Word, ...]:
    """The words with the tree's tags where they have none. The two must be the same words."""
    if len(leaves) != len(words):
        raise ValueError(f"the tree has {len(leaves)} words, but 'words' has {len(words)}")
    for word, leaf in zip(words, leaves, strict=True):
        own = leaf.word or ""
        if word.text != own and letters(with_brackets(word.text)) != letters(own):
            raise ValueError(f"'words' has {word.text[:30]!r} where the tree has {own[:30]!r}")
    if all(word.pos for word in words):
        return words
    tags = Conventions().tags([word.text for word in words], [leaf.label for leaf in leaves])
    return tuple(word._replace(pos=word.pos or tag) for word, tag in zip(words, tags, strict=True))


def _words(given: list[Any], text: str) -> tuple[Word, ...]:
    if all(isinstance(word, str) for word in given):
        return tuple(Word(*span) for span in align(text, given))
    words = tuple(Word(*_span(word, text), _optional(word, "pos", str)) for word in given)
    for before, word in pairwise(words):
        if word.start < before.end:
            raise ValueError(f"the word at {word.start} starts before the one before it ends")
    return words


def _tree(record: object) -> Tree | None:
    brackets = _optional(record, "tree", str)
    try:
        return trees.parse(brackets) if brackets else None
    except InputError as error:
        raise ValueError(f"in 'tree', {error.cause}") from None


def _counting_traces(node: Tree, words: tuple[Word, ...], start: int = 0) -> Tree:
    """The tree with a trace counted wherever `words` lists it, as the PropBank export does."""
    if node.word is not None:
        counted = node.end > node.start or (start < len(words) and words[start].text == node.word)
        return node._replace(start=start, end=start + counted)
    children: list[Tree] = []
    for child in node.children:
        children.append(_counting_traces(child, words, children[-1].end if children else start))
    return Tree(node.label, start, children[-1].end, tuple(children))


def _sentence(record: Mapping[str, Any]) -> Sentence:
    text, given = _optional(record, "text", str), _optional(record, "words", list)
    tree = _tree(record)
    leaves = tree.leaves() if tree else []
    given = given or [leaf.word for leaf in leaves]
    if text is None and (given or tree) and all(isinstance(word, str) for word in given):
        text = Sentence.from_words(given).text
    if text is None:
        raise ValueError("the key 'text' is missing")
    text.encode()  # JSON can spell half of a surrogate pair, which no output can hold
    words = _words(given, text) if given else ()
    if tree:
        if len(leaves) < len(words):
            tree = _counting_traces(tree, words)
            leaves = tree.leaves()
        words = _tagged(words, leaves)
    frames = _optional(record, "frames", list)
    offset = _optional(record, "offset", int) or 0
    marked = tuple(_frame(frame, text) for frame in frames or ())
    # A null id or an offset of 0 stays among the other keys, as the sentence would not write it.
    extra = {k: v for k, v in record.items() if k not in _LAYERS and not (k in ("id", "offset") and v)}
    name, notation = _plain(record.get("id")), _notation(record, marked, text)
    sentence = Sentence(text, words, tree, marked, frames is not None, offset, name, extra, notation)
    for span in sentence.spans() if words else ():
        first, last = sentence.word_range(span)
        if first >= last:
            raise ValueError(f"the span {span.start} to {span.end} holds no word of 'words'")
    return sentence


def from_record(record: Mapping[str, Any]) -> Sentence:
    """Check a record and build its sentence."""
    try:
        return _sentence(record)
    except ValueError as error:
        raise RecordError(str(error)) from None


def read(lines: Iterable[str], source: str) -> Iterator[Sentence]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            sentence = from_record(json.loads(line))
        except json.JSONDecodeError as error:
            raise InputError(
                source, number, f"not one JSON record a line: {error.msg} at column {error.pos + 1}"
            ) from None
        except RecursionError:
            raise InputError(source, number, "the JSON is nested too deeply") from None
        except ValueError as error:
            raise InputError(source, number, str(error)) from None
        yield sentence


def unlabelled_record(sentence: Sentence, **layers: bool) -> Record:
    """The record of a sentence that no labeller may have seen. `"frames": []` would say that it has no predicate."""
    record = sentence.to_dict(**layers)
    if not (sentence.frames or sentence.predicates_given) and type(sentence) is Sentence:  # results are a subclass
        del record["frames"]
    return record


def escaped_line(line: str) -> str:
    """JSON as a line of the file. It allows some characters raw that terminals obey, or that end a line for some."""
    return (line if line.isprintable() else _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", line)) + "\n"


def dumps(sentence: Sentence, *, labelled: bool = True, **layers: bool) -> str:
    """One line of the file, with its line ending. `layers` are the options of `Sentence.to_dict`."""
    return escaped_line(_encode(sentence.to_dict(**layers) if labelled else unlabelled_record(sentence, **layers)))
