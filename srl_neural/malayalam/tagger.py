"""A sentence into analysed words: sandhi is split, and the sentence settles what a word alone leaves open."""

from bisect import bisect_left
from collections.abc import Collection
from typing import NamedTuple

from srl_neural.core.sentence import Sentence, Span, Word
from srl_neural.malayalam.analyser import Analyser
from srl_neural.malayalam.analysis import KNOWN, LIKELY, MARKED, Analysis, Reading
from srl_neural.malayalam.sounds import HALF_U, to_sounds
from srl_neural.malayalam.spelling import normalise, normalise_with_offsets
from srl_neural.malayalam.tokens import tokenise

_STOPS = frozenset(".?!;…।")


class Token(NamedTuple):
    word: Word
    analysis: Analysis
    joined: bool = False  # split by sandhi from the verb that follows it


def _cut(token: Span | Word, sounds: int) -> int:
    """The offset in a written word after its first `sounds` sounds."""
    letters, offsets = normalise_with_offsets(token.text)

    def spoken(length: int) -> int:
        # A consonant whose vowel sign is still to come has no inherent vowel.
        cut_short = "ാ" <= letters[length : length + 1] <= HALF_U or letters[length : length + 1] == "ൗ"
        return len(to_sounds(letters[:length] + HALF_U * cut_short).removesuffix(HALF_U))

    length = bisect_left(range(len(letters)), sounds, key=spoken)
    return offsets[length + (letters[length : length + 1] == HALF_U)]


def _ends_clause(following: Analysis | None) -> bool:
    return following is None or following.pos == "SCONJ" or (following.pos == "PUNCT" and following.root[0] in _STOPS)


def _choose(best: Reading, verb: Reading | None, before: Analysis | None, after: Analysis | None) -> Reading:
    """Between a word's best reading and its reading as a verb, by its neighbours. The verb comes last in a clause."""
    analysis = best.analysis
    if analysis.pos == "ADP" and (before is None or before.pos not in ("NOUN", "PRON", "NUM", "VERB", "ADP")):
        return Reading(KNOWN, analysis._replace(pos="ADV"))  # താഴെ, കൂടെ
    if verb is None or analysis.pos in ("VERB", "AUX") or "copula" in analysis.clitics:
        return best
    if verb.analysis.form != "finite" or not _ends_clause(after):
        return best
    if verb.support >= LIKELY or "adverbial" in analysis.clitics:
        return verb
    after_copula = before is not None and "copula" in before.clitics
    return (
        verb
        if (best.support < MARKED or verb.support > MARKED - 0.5) and best.support < KNOWN and not after_copula
        else best
    )


def tag(analyser: Analyser, sentence: Sentence, verbs: Collection[int] = ()) -> list[Token]:
    """Analyse a sentence's words. Given words are kept whole; those at the offsets `verbs` are read as verbs."""
    written = sentence.words or tokenise(sentence.text)
    options = [analyser.readings(normalise(token.text) or token.text or " ") for token in written]
    tokens: list[Token] = []
    for index, (token, (best, verb)) in enumerate(zip(written, options, strict=True)):
        given = token.pos if isinstance(token, Word) else None
        if given == "VERB" or token.start in verbs:
            forced = best if best.analysis.pos == "VERB" else verb
            reading = forced or Reading(
                KNOWN, Analysis(best.analysis.root, "VERB", best.analysis.classes, form="finite")
            )
        else:
            after = options[index + 1][0].analysis if index + 1 < len(options) else None
            reading = _choose(best, verb, tokens[-1].analysis if tokens else None, after)
        text, start, end = token[:3]
        if reading.first is not None and not sentence.words and 0 < (cut := _cut(token, reading.cut)) < len(text):
            tokens.append(Token(Word(text[:cut], start, start + cut, reading.first.pos), reading.first, True))
            text, start = text[cut:], start + cut
        tokens.append(Token(Word(text, start, end, given or reading.analysis.pos), reading.analysis))
    return tokens
