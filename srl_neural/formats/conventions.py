"""How one file spells its words, tags and roles."""

import re
from collections.abc import Sequence
from functools import lru_cache
from urllib.parse import unquote

from srl_neural.core.labels import WORD_TAGS, parse_label
from srl_neural.core.normalise import unescape
from srl_neural.core.roles import role_prefix, standard_role
from srl_neural.core.sentence import Sentence, spaced
from srl_neural.core.tree import Tree

_VIETNAMESE_LETTER = re.compile("[ăđơưĩũ\u1ea0-\u1ef9\u0309\u031b\u0323]", re.IGNORECASE)
_SHARED_TAGS = ("NNP", "CC", "SYM", "FW", "X", "NUM", "DET", "ADV", "ADJ", "AUX", "PRT", "PUNCT")  # with Penn or UD
_LETTER_VOTES = 4  # a Vietnamese word outweighs several tags, since a corpus may have a tag set of its own
_DECIDED = 500


@lru_cache(maxsize=1 << 16)
def _vietnamese_word(word: str) -> str:
    return spaced(unescape(word))


@lru_cache(maxsize=1024)
def _vietnamese_tag(tag: str | None) -> str | None:
    return tag and parse_label(tag).category


@lru_cache(maxsize=1024)
def _tag_vote(tag: str | None) -> int:
    if not tag or not tag[0].isalpha() or tag in _SHARED_TAGS:
        return 0
    return 1 if _vietnamese_tag(tag) in WORD_TAGS else -1


@lru_cache(maxsize=1024)
def _role(written: str) -> tuple[str, str | None]:
    return standard_role(unquote(written)), role_prefix(written)


class Conventions:
    """Learns a file's language and spelling of roles from the sentences so far, so that it can be read as a stream.

    In Vietnamese, `_` joins the syllables of a word, brackets have names, and tags map to the VietTreebank's of 2009.
    Another language's words and tags stay as they are. The arguments hold until the file shows otherwise.
    """

    def __init__(self, *, vietnamese: bool = True, role_prefix: str = "A") -> None:
        self.vietnamese, self.role_prefix = vietnamese, role_prefix
        self._votes = 0

    def tags(self, words: Sequence[str], tags: Sequence[str | None]) -> Sequence[str | None]:
        if abs(self._votes) < _DECIDED:
            letters = sum(map(bool, map(_VIETNAMESE_LETTER.search, words)))
            self._votes += _LETTER_VOTES * letters + sum(map(_tag_vote, tags))
            self.vietnamese = self._votes > 0 if self._votes else self.vietnamese
        return list(map(_vietnamese_tag, tags)) if self.vietnamese else tags

    def sentence(self, words: Sequence[str], tags: Sequence[str | None], tree: Tree | None = None) -> Sentence:
        tags = self.tags(words, tags)
        return Sentence.from_tokens(list(map(_vietnamese_word, words)) if self.vietnamese else words, tags, tree)

    def role(self, written: str) -> str:
        role, prefix = _role(written)
        self.role_prefix = prefix or self.role_prefix
        return role
