"""JSON Lines: one record for each sentence."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import Any

from srl_neural.core.errors import InputError
from srl_neural.core.sentence import AnySpan, Argument, Frame, Sentence, Span, Word
from srl_neural.core.tree import Tree
from srl_neural.formats import trees
from srl_neural.formats.alignment import align, composed_offsets

Record = dict[str, Any]

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
_UNSAFE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_KINDS = {str: "a string", int: "a whole number", float: "a number", list: "a list"}


def _span_record(span: Span) -> Record:
    return {"text": span.text, "start": span.start, "end": span.end}


def _frame_record(frame: Frame) -> Record:
    arguments = []
    for role, text, start, end, score, source, _ in frame.arguments:
        argument: Record = {"role": role, "text": text, "start": start, "end": end}
        if score is not None:
            argument["score"] = score
        if source is not None:
            argument["source"] = source
        arguments.append(argument)
    record: Record = {"predicate": _span_record(frame.predicate), "arguments": arguments}
    if frame.unknown:
        record["unknown"] = [_span_record(span) for span in frame.unknown]
    return record


def to_record(sentence: Sentence, *, words: bool = True, tree: bool = True, offset: bool = False) -> Record:
    """The sentence as plain data. `words` and `tree` keep those layers if it has them; `offset` keeps even 0."""
    record: Record = {"text": sentence.text, "frames": [_frame_record(frame) for frame in sentence.frames]}
    if sentence.id is not None:
        record["id"] = sentence.id
    if offset or sentence.offset:
        record["offset"] = sentence.offset
    if words and sentence.words:
        record["words"] = [
            {"text": text, "start": start, "end": end, "pos": pos} for text, start, end, pos in sentence.words
        ]
    if tree and sentence.tree:
        record["tree"] = str(sentence.tree)
    return record


def _optional(record: object, key: str, kind: type) -> Any:
    """A null counts as a missing key, as it does in Arrow tables."""
    if not isinstance(record, Mapping):
        raise ValueError(f"expected an object with the key {key!r}, found {str(record)[:30]!r}")
    value = record.get(key)
    if kind is int and type(value) is float and value.is_integer():  # as pandas writes them
        return int(value)
    if value is not None and type(value) is not kind and (kind, type(value)) != (float, int):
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
    return Argument(role, *_span(record, text), _optional(record, "score", float), _optional(record, "source", str))


def _frame(record: object, text: str) -> Frame:
    arguments = tuple(_argument(argument, text) for argument in _optional(record, "arguments", list) or ())
    unknown = tuple(_span(span, text) for span in _optional(record, "unknown", list) or ())
    if not isinstance(record, Mapping) or record.get("predicate") is None:
        raise ValueError("a frame has no 'predicate'")
    return Frame(_span(record["predicate"], text), arguments, unknown)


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


def from_record(record: Mapping[str, Any]) -> Sentence:
    """Check a record and build its sentence. Raise ValueError with the cause if it is bad."""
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
        if len(leaves) != len(words):
            raise ValueError(f"the tree has {len(leaves)} words, but 'words' has {len(words)}")
        words = tuple(word._replace(pos=word.pos or leaf.category) for word, leaf in zip(words, leaves, strict=True))
    frames = _optional(record, "frames", list)
    offset = _optional(record, "offset", int) or 0
    name = None if record.get("id") is None else str(record["id"])
    marked = tuple(_frame(frame, text) for frame in frames or ())
    sentence = Sentence(text, words, tree, marked, predicates_given=frames is not None, offset=offset, id=name)
    spans: list[AnySpan] = [frame.predicate for frame in marked]
    spans += [argument for frame in marked for argument in frame.arguments]
    for span in spans if words else ():
        first, last = sentence.word_range(span)
        if first >= last:
            raise ValueError(f"the span {span.start} to {span.end} holds no word of 'words'")
    return sentence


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


def dumps(sentence: Sentence, *, words: bool = True, tree: bool = True, offset: bool = False) -> str:
    """One line of the file, with its line ending."""
    line = _encode(to_record(sentence, words=words, tree=tree, offset=offset))
    if not line.isprintable():
        # JSON allows these raw, but terminals obey them and some readers end a line at them.
        line = _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", line)
    return line + "\n"
