"""Undoing the sound changes at a join, and finding the suffixes of a word."""

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from srl_neural.malayalam.sounds import HALF_U, VOWELS

T = TypeVar("T")
_DOUBLING = "കചതപശ"


def before_vowel(stem: str) -> list[str]:
    """The words that become `stem` when a vowel follows, the likeliest first."""
    if len(stem) < 2 or stem[-1] in VOWELS:
        return [stem]
    last, short = stem[-1], stem[:-1]
    if stem[-2] in VOWELS:
        if last == "യ":  # a glide: കുട്ടി + ഉം
            lengthened = [short[:-1] + "എ"] if short[-1] == "ഏ" else []  # അവരെ + ഉം is often അവരേയും
            return [*lengthened, short, stem + HALF_U]
        if last == "വ":  # മരം + ഉം, ഗുരു + ഉം, രാജാവ് + ഉം
            options = [short + "മ", stem + HALF_U, short]
            return options if stem[-2] == "അ" else options[::-1] if stem[-2] in "ഉഊഓ" else [options[1], options[0]]
        if last in "ണനരലളമ":  # a chillu or ം
            return [stem, stem + HALF_U]
        if stem.endswith("ആത"):  # വരാതെ + ഇരുന്നു
            return [stem + "എ", stem + HALF_U]
        if last == "റ":
            return [short + "ര", stem + HALF_U]
    if stem.endswith(("ലല", "ഏണട")):  # ഇല്ല, അല്ല and വേണ്ട lose their last vowel
        return [stem + HALF_U, stem + "അ"]
    return [stem + HALF_U, stem + "ഉ"]


def before_word(stem: str, following: str) -> list[str]:
    """The words that become `stem` when the word `following` is joined on, the likeliest first."""
    if following[0] in VOWELS:
        return before_vowel(stem) if stem and stem[-1] not in VOWELS else []
    if following[0] in _DOUBLING and stem.endswith(following[0]):  # പണി + പുര is പണിപ്പുര
        stem = stem[:-1]
    if stem.endswith("ഉ"):  # the half vowel becomes full
        return [stem[:-1] + HALF_U, stem]
    return [stem, stem + "മ"] if stem.endswith("അ") else [stem]


class Suffixes(Generic[T]):
    """A table that finds all its keys that end a word, in one walk from the word's end."""

    def __init__(self, items: Iterable[tuple[str, T]]) -> None:
        self._root: dict[str, Any] = {}  # a trie of reversed keys: each sound leads to a node and its key's values
        for key, value in items:
            node = self._root
            for sound in reversed(key):
                node, values = node.get(sound) or node.setdefault(sound, ({}, []))
            values.append(value)

    def split(self, word: str) -> list[tuple[str, T]]:
        """What is left of the word before each key, with the key's value. The longest key comes first."""
        found: list[tuple[str, T]] = []
        node, start = self._root, len(word)
        for sound in reversed(word):
            if sound not in node:
                break
            node, values = node[sound]
            start -= 1
            if values:
                found[:0] = [(word[:start], value) for value in values]
        return found
