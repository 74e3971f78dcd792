"""The source XML of the Vietnamese PropBank.

A `sentence` holds its tree in `vtb`, and in each `rel` two `pb` elements. The first lists pointers such as
`4:3-Arg0`: from word 4, counted from 1, and 3 more. The second lists the same phrases as text. The pointers
count punctuation that some trees have lost, so the text decides and the pointer only chooses among repeats.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate
from xml.parsers import expat

from srl_neural.core.errors import InputError
from srl_neural.core.iob import Range
from srl_neural.core.normalise import text_key
from srl_neural.core.roles import standard_role
from srl_neural.core.sentence import Argument, Frame, Sentence
from srl_neural.core.tree import Tree
from srl_neural.formats import trees

_POINTER = re.compile(r"([0-9]{1,9}):([0-9]{1,9})-(\S+)")
_BREAK = re.compile(r"<br\s*/?>")
_TRACE = re.compile(r"\*\w+\*(?:-\d+)?")
_PREDICATE = "rel"


@dataclass(slots=True)
class _Element:
    name: str
    line: int
    parts: list[str] = field(default_factory=list)


def _pointers(text: str) -> list[Range]:
    ranges = []
    for item in text.split():
        if match := _POINTER.fullmatch(item):
            first = int(match[1]) - 1
            ranges.append((match[3], first, first + int(match[2]) + 1))
        elif re.match(r"\d+:", item):
            raise ValueError(f"expected a pointer such as 4:3-Arg0, found {item[:30]!r}")
    return ranges


def _phrases(text: str) -> list[tuple[str, str]]:
    items = _BREAK.split(text.strip().removeprefix("![CDATA[").removesuffix("]"))
    return [(role.strip(), phrase) for role, colon, phrase in (item.partition(":") for item in items) if colon]


def _located(sentence: Sentence, pointers: list[Range], phrases: list[tuple[str, str]]) -> Iterator[Range]:
    keys = [text_key(word.text) for word in sentence.words]
    letters, edges = "".join(keys), [0, *accumulate(map(len, keys))]
    starts = {edges[index]: index for index, key in enumerate(keys) if key}
    ends = {edges[index + 1]: index + 1 for index, key in enumerate(keys) if key}
    if phrases and [role.lower() for role, _ in phrases] != [role.lower() for role, _, _ in pointers]:
        raise ValueError("the pointers and the phrases of this 'rel' list different roles")
    for index, (role, first, last) in enumerate(pointers):
        phrase = phrases[index][1].strip() if phrases else ""
        if _TRACE.fullmatch(phrase):
            continue
        wanted = text_key(" ".join(word for word in phrase.split() if not _TRACE.fullmatch(word)))
        if wanted and wanted != "".join(keys[first:last]):
            found = [
                (word, ends[at + len(wanted)])
                for at, word in starts.items()
                if letters.startswith(wanted, at) and at + len(wanted) in ends
            ]
            if not found:
                raise ValueError(f"the phrase {phrase[:30]!r} of {role} is not in the tree")
            # Lost tokens move words to the left only.
            first, last = min(found, key=lambda place, aim=first: (place[0] > aim, abs(place[0] - aim)))  # type: ignore[misc]
        if not 0 <= first < last <= len(keys):
            raise ValueError(f"the pointer of {role} is outside the {len(keys)} words of the tree")
        yield role, first, last


def _distance(tree: Tree, one: Range, other: Range) -> int:
    """The size of the smallest phrase that holds both."""
    first, last = min(one[1], other[1]), max(one[2], other[2])
    return min(node.end - node.start for node in tree.nodes() if node.start <= first and last <= node.end)


def _frames(sentence: Sentence, tree: Tree, ranges: list[Range]) -> list[Frame]:
    """One list may hold several predicates, in no fixed order: an argument goes to the nearest in the tree."""
    owned: dict[Range, list[Argument]] = {found: [] for found in ranges if found[0].lower() == _PREDICATE}
    if ranges and not owned:
        raise ValueError("this 'rel' has arguments but no REL")
    latest = None
    for found in ranges:
        if found in owned:
            latest = found
            continue
        _, _, owner = min((_distance(tree, found, verb), verb != latest, verb) for verb in owned)
        owned[owner].append(Argument(standard_role(found[0]), *sentence.span(*found[1:])))
    return [
        Frame(sentence.span(*verb[1:]), tuple(sorted(arguments, key=lambda argument: argument.start)))
        for verb, arguments in owned.items()
    ]


def _sentence(elements: list[_Element], source: str) -> Sentence:
    brackets = [element for element in elements if element.name == "vtb"]
    if len(brackets) != 1:
        raise InputError(source, elements[0].line, f"a sentence needs one 'vtb' element, and this has {len(brackets)}")
    try:
        tree = trees.parse("".join(brackets[0].parts))
    except InputError as error:
        raise InputError(source, brackets[0].line, error.cause) from None
    sentence = Sentence.from_tree(tree)
    texts = [(element.line, "".join(element.parts)) for element in elements if element.name == "pb"]
    frames = []
    for (line, text), (_, following) in zip(texts, [*texts[1:], (0, "")], strict=False):
        if _BREAK.search(text):
            continue
        try:
            phrases = _phrases(following) if _BREAK.search(following) else []
            frames += _frames(sentence, tree, list(_located(sentence, _pointers(text), phrases)))
        except ValueError as error:
            raise InputError(source, line, str(error)) from None
    frames.sort(key=lambda frame: frame.predicate.start)
    return replace(sentence, frames=tuple(frames), predicates_given=any(element.name == "srl" for element in elements))


class _Collector:
    """Gathers the elements of each `sentence` as the parser meets them."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.skipped = 0  # blank lines before the declaration, which XML forbids
        self.elements: list[_Element] = []
        self.done: list[list[_Element]] = []
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._text
        self.parser.EntityDeclHandler = self._entity

    def _line(self) -> int:
        return self.parser.CurrentLineNumber + self.skipped

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if name == "br":
            self._text("<br/>")
        elif self.elements or name == "sentence":
            self.elements.append(_Element(name, self._line()))

    def _end(self, name: str) -> None:
        if name == "sentence" and self.elements:
            self.done.append(self.elements)
            self.elements = []

    def _text(self, text: str) -> None:
        if self.elements:
            self.elements[-1].parts.append(text)

    def _entity(self, *_: object) -> None:
        raise InputError(self.source, self._line(), "the XML declares entities, which the PropBank's does not")

    def feed(self, text: str, *, last: bool = False) -> Iterator[Sentence]:
        failure = None
        try:
            self.parser.Parse(text, last)
        except expat.ExpatError as error:
            failure = InputError(self.source, error.lineno + self.skipped, f"bad XML: {expat.ErrorString(error.code)}")
        done, self.done = self.done, []
        yield from (_sentence(elements, self.source) for elements in done)
        if failure:
            raise failure


def read(lines: Iterable[str], source: str) -> Iterator[Sentence]:
    collector = _Collector(source)
    started = found = False
    for line in lines:
        if not started and not line.strip():
            collector.skipped += 1
            continue
        for sentence in collector.feed(line if started else line.lstrip()):
            found = True
            yield sentence
        started = True
    for sentence in collector.feed("", last=True) if started else ():
        found = True
        yield sentence
    if started and not found:
        raise InputError(source, 1, "this XML has no 'sentence' element, so it is not the PropBank's source")
