"""The tokens that a text model reads, in Vietnamese or in the language of a user's corpus."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from srl_neural.core.sentence import Sentence
from srl_neural.core.tokens import Tokens, stands_alone, tokenise, word_tokens


class SentenceTokens(NamedTuple):
    texts: list[str]
    starts: Sequence[int] = ()  # offsets, unless the user gave the words
    ends: Sequence[int] = ()
    firsts: Sequence[int] = ()  # the first token of each word that the user gave
    alone: Sequence[tuple[int, int]] = ()  # ranges of tokens that are a word whatever the model says


class Tokeniser:
    """Vietnamese is read by syllables. In another language words stand as given, and text is cut at `clitics` too."""

    def __init__(self, language: str = "vi", clitics: Sequence[str] = ()) -> None:
        self.language, self.clitics = language, clitics
        forms = "|".join(re.escape(clitic).replace("'", "['’]") for clitic in clitics)
        self._clitic = re.compile(rf"(?<=\w)({forms})(?!\w)", re.IGNORECASE) if forms else None

    @classmethod
    def for_corpus(cls, language: str, sentences: Iterable[Sentence]) -> Self:
        """For another language. Its clitics are its short, frequent words with an apostrophe, such as `n't`."""
        words = Counter(word.text.lower().replace("’", "'") for sentence in sentences for word in sentence.words)
        return cls(
            language, sorted(word for word, count in words.items() if count > 2 and re.fullmatch(r"n't|'\w\w?", word))
        )

    def cut(self, sentence: Sentence) -> SentenceTokens:
        if not sentence.words:
            tokens = self._with_clitics(sentence.text) if self._clitic else tokenise(sentence.text)
            alone = [(at, at + 1) for at, text in enumerate(tokens.texts) if not text.isalpha() and stands_alone(text)]
            return SentenceTokens(*tokens, alone=alone)
        if self.language == "vi":
            texts, firsts = word_tokens(sentence)
            return SentenceTokens(texts, firsts=firsts)
        return SentenceTokens([word.text for word in sentence.words], firsts=range(len(sentence.words)))

    def _with_clitics(self, text: str) -> Tokens:
        assert self._clitic
        tokens, offset = Tokens([], [], []), 0
        for index, part in enumerate(self._clitic.split(text)):  # other text and clitics alternate
            texts, starts, ends = Tokens([part], [0], [len(part)]) if index % 2 else tokenise(part)
            tokens.texts.extend(texts)
            tokens.starts.extend(offset + start for start in starts)
            tokens.ends.extend(offset + end for end in ends)
            offset += len(part)
        return tokens
