"""The CRFs' input: candidate spans, and hashed features of words, of spans and of what lies between them.

A template of data/templates.tsv, such as `word.kind verb.form side`, joins columns into one feature. `word.kind` is a
column of features.py, read at the word that the template calls `word`. A name with no dot is computed here.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from srl_neural.malayalam.features import ATTRIBUTES, EDGE, FLAGS, PHRASE_COLUMNS, ROLE_NUMBERS, Described, code
from srl_neural.malayalam.karaka import SUBJECTS
from srl_neural.malayalam.lexicon import DATA, read_table
from srl_neural.malayalam.span_crf import HASH_BITS, Ints, Lattice

PREDICATE = "predicate"
REACH = 40  # words on each side of a predicate in which its arguments are looked for
_LONGEST_PREDICATE = 5  # words
_DISTANCES = np.array([0, 1, 2, 3, 4, 5, 5, 6, 6, 6, 6, 7])  # buckets


class Predicate(NamedTuple):
    """The words `first` to `last` (exclusive) of the parse numbered `sentence`."""

    sentence: int
    first: int
    last: int


@cache
def _templates() -> dict[str, list[list[str]]]:
    groups: dict[str, list[list[str]]] = {}
    for group, templates in read_table(DATA / "templates.tsv"):
        groups.setdefault(group, []).extend(template.split() for template in templates.split(","))
    return groups


def _ranges(starts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """Ranges laid end to end: the number of the range that each item is in, and the item."""
    owner = np.repeat(np.arange(len(starts)), lengths)
    return owner, np.arange(len(owner)) + (starts - np.cumsum(lengths) + lengths)[owner]


def _distance(words: Ints) -> Ints:
    return _DISTANCES.take(np.abs(words), mode="clip")


class WordTable:
    """The words of a batch of parses as columns, with an edge row before, between and after the sentences."""

    def __init__(self, sentences: Sequence[Described]) -> None:
        self.parses = [sentence.parse for sentence in sentences]
        self.lengths = np.array([len(parse.tokens) for parse in self.parses], int)
        self.starts = np.cumsum(self.lengths + 1) - self.lengths
        size = int(self.lengths.sum()) + len(sentences) + 1
        words = EDGE.join([b"", *[sentence.words for sentence in sentences], b""])
        phrases = bytes(4 * len(PHRASE_COLUMNS)).join([b"", *[sentence.phrases for sentence in sentences], b""])
        table = np.hstack([np.frombuffer(part, np.uint32).reshape(size, -1) for part in (words, phrases)]).T.copy()
        self.columns: dict[str, Ints] = dict(zip(ATTRIBUTES + FLAGS + PHRASE_COLUMNS, table, strict=True))
        self._sums = {name: np.cumsum(self.columns[name] > 0) for name in (*FLAGS, "nominative", "opens")}
        # For each row, the nearest rows with a property. An edge stops the search.
        edge = np.zeros(size, bool)
        edge[[0, *(self.starts + self.lengths)]] = True
        self.host = self._nearest(edge | (self.columns["dependent"] == 0), -1)  # the noun before a postposition
        self.next_verb = np.roll(self._nearest(edge | (self.columns["verb"] > 0), 1), -1)
        self.last_verb = self._nearest(edge | (self.columns["verb"] > 0), -1)

    @staticmethod
    def _nearest(wanted: NDArray[np.bool_], direction: int) -> Ints:
        rows = np.flatnonzero(wanted)
        return np.asarray(rows[np.cumsum(wanted) - (1 if direction < 0 else wanted)])

    def _between(self, before: Ints, last: Ints, names: str) -> dict[str, Ints]:
        """How many words after `before` and up to `last` have each flag: 0, 1, or 2 for more."""
        return {name: np.clip(self._sums[name][last] - self._sums[name][before], 0, 2) for name in names.split()}

    def _features(self, group: str, words: Mapping[str, Ints], columns: Mapping[str, Ints]) -> Ints:
        """(templates, items) hashed features. `words` has the rows of the words that templates name."""

        templates, hashed = _templates()[group], {}
        for name in {name for template in templates for name in template}:
            word, _, attribute = name.partition(".")
            values = self.columns[attribute].take(words[word], mode="clip") if attribute else columns[name]
            hashed[name] = values.astype(np.uint32) * np.uint32(code(name) | 1)
        features = np.empty((len(templates), len(words["word"])), np.uint32)
        for feature, template in zip(features, templates, strict=True):
            feature[:] = code(" ".join(template))
            for name in template:
                feature += hashed[name]
        return np.asarray(features * np.uint32(0x9E3779B1) >> np.uint32(32 - HASH_BITS)).view(np.int32)

    def _neighbours(self, word: Ints) -> dict[str, Ints]:
        return {
            "word": word, "left": word - 1, "right": word + 1, "host": self.host[word],
            "next": self.next_verb[word], "previous": self.last_verb[word - 1],
        }  # fmt: skip

    def _spans(self, word: Ints, can_end: Ints, most: Ints) -> tuple[Ints, Ints]:
        """The first and last rows of the spans of up to `most` words, but none with punctuation at an edge."""
        usable = self.columns["punctuation"][word] == 0
        ends = np.flatnonzero(usable & can_end)
        owner, first = _ranges(ends - most[ends] + 1, most[ends])
        kept = (usable & (self.columns["joined"][word - 1] == 0))[first]
        return first[kept], ends[owner][kept]

    def predicate_lattice(self) -> Lattice:
        """A sequence for each sentence. Its row `r` is the word in row `r + 1` here."""
        sentence, word = _ranges(self.starts, self.lengths + 1)
        position = word - self.starts[sentence]
        first, last = self._spans(word, self.columns["joined"][word] == 0, np.minimum(position + 1, _LONGEST_PREDICATE))
        start, end = word[first], word[last]
        clause_ends = self.columns["clause"] > 0
        inside = self._between(start, end, "opens punctuation")
        exact = clause_ends[end] & (self.columns["opens"][start] > 0) & (inside["opens"] == 0)
        return Lattice(
            position, first, last,
            self._features("predicate word", self._neighbours(word), {}),
            self._features(
                "predicate span", {"word": end, "first": start, "second": np.minimum(start + 1, end)},
                inside | {"width": end - start, "exact": exact},
            ),
            np.where(clause_ends[word], 0, -1), exact, [],
        )  # fmt: skip

    def _proposals(self, predicates: Sequence[Predicate], origins: Ints, size: int) -> tuple[Ints, Ints, Ints]:
        """For each row: the role of the rules' phrase that ends there, and its first row. Then each frame's roles."""
        roles, firsts, frames = [0] * size, [-1] * size, []
        for origin, (sentence, first, last) in zip(origins.tolist(), predicates, strict=True):
            clause = self.parses[sentence].clause_of(first, last)
            for phrase in (*clause.phrases, *clause.roles) if clause else ():
                if first - REACH <= phrase.first and phrase.last <= last + REACH:
                    roles[origin + phrase.last - 1] = ROLE_NUMBERS[clause.roles.get(phrase, "open") if clause else None]
                    firsts[origin + phrase.last - 1] = origin + phrase.first
            frames.append(code(" ".join(sorted({*clause.roles.values()} - {"Location"})) if clause else None))
        return np.array(roles), np.array(firsts), np.array(frames)

    def _path_columns(self, word: Ints, opening: Ints, verb: Ints, sentence_start: Ints) -> dict[str, Ints]:
        """How each word lies to its predicate, whose rows are `opening` to `verb`."""
        after = word > verb
        side = np.where(word < opening, 2, after)
        gap = np.where(after, verb, word), np.where(after, word, opening) - 1
        columns = self._between(*gap, "verb finite quotative relative comma quote stop nominative opens accusative")
        earlier = self._between(sentence_start - 1, word - 1, "nominative")
        clause = self._between(self.last_verb[opening - 1], opening - 1, "accusative nominative")
        whole = self._between(sentence_start - 1, opening - 1, "quotative dative")
        return columns | {
            **{f"earlier_{name}": count for name, count in earlier.items()},
            **{f"clause_{name}": count for name, count in clause.items()},
            **{f"any_{name}": np.minimum(count, 1) for name, count in whole.items()},
            "side": side,
            "distance": _distance(gap[1] - gap[0]) + 8 * side,
            "place": columns["verb"] + 3 * (columns["finite"] + columns["stop"] > 0) + 6 * side,
        }

    def _span_features(self, start: Ints, end: Ints, words: Mapping[str, Ints], columns: Mapping[str, Ints]) -> Ints:
        """Of the spans with the rows `start` to `end`, given the `words` and `columns` that depend on the predicate."""
        inner = self.next_verb[start - 1]  # the verb of a clause that the span starts with
        length = self.columns["clause"][inner]
        words = {**words, "word": end, "first": start, "left": start - 1, "right": end + 1}
        words |= {"inner": np.minimum(inner, end), "host": self.host[start - 1]}
        columns = {
            **columns,
            **self._between(start - 1, end - 1, "verb finite quotative relative comma stop nominative"),
            **self._between(start, end, "opens"),
            "width": _distance(end - start),
            "quote": np.remainder(self._sums["quote"][end] - self._sums["quote"][start], 2),
            "clause": np.where(length > 0, np.sign(inner + 1 - length - start) + 1, 3),  # where the rules start it
        }
        return self._features("argument span", words, columns)

    def argument_lattice(self, predicates: Sequence[Predicate], labels: Sequence[str]) -> tuple[Lattice, Ints]:
        """A sequence for each predicate, and for each the row that its sentence's first word has or would have."""
        sentence, verb_first, verb_end = np.array(predicates).T
        low, high = np.maximum(verb_first - REACH, 0), np.minimum(verb_end + REACH, self.lengths[sentence])
        frame, index = _ranges(low, high - low + 1)  # (rows,), as is all below until the spans
        position, base = index - low[frame], self.starts[sentence][frame]
        origins = np.flatnonzero(position == 0) - low
        word, opening, verb = base + index, base + verb_first[frame], base + verb_end[frame] - 1
        main = np.minimum(self.next_verb[opening - 1], verb)  # the predicate's first verb, before its auxiliaries

        rule, rule_first, frame_roles = self._proposals(predicates, origins, len(word))
        suggested = self.columns["suggested"][word]
        proposed = np.where(rule > 1, rule, np.where(suggested > 0, suggested, self.columns["role"][word]))
        columns = self._path_columns(word, opening, verb, base)
        columns |= {"rule": rule, "left_rule": np.roll(rule, 1), "ruled": np.minimum(rule, 2)}
        columns |= {"proposed": proposed, "rules": frame_roles[frame]}
        words = self._neighbours(word) | {"verb": verb, "main": main, "beyond": verb + 1, "opening": opening}

        whole_word = (self.columns["joined"][word] == 0) | (word == opening - 1)  # or the noun joined to this verb
        can_end = (columns["side"] > 0) & (index < high[frame]) & whole_word
        first, last = self._spans(word, can_end, np.where(word > verb, word - verb, position + 1))
        exact = rule_first[last] == first
        span_columns = {name: columns[name][last] for name in ("rule", "side", "proposed", "place")}
        span_columns |= {"exact": exact, "left_rule": rule[first - 1]}
        span_words = {"verb": verb[last], "main": main[last]}

        numbers = {label: number for number, label in enumerate(labels)}
        lattice = Lattice(
            position,
            first,
            last,
            self._features("argument word", words, columns),
            self._span_features(word[first], word[last], span_words, span_columns),
            np.array([numbers.get(role or "", -1) for role in ROLE_NUMBERS])[proposed],
            exact,
            [numbers[role] for role in SUBJECTS if role in numbers],
        )
        return lattice, origins
