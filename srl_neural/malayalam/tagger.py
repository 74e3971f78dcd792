"""A sentence into analysed words: sandhi is split, and the sentence settles what a word alone leaves open."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import category

from srl_neural.core.sentence import Sentence, Span, Word
from srl_neural.malayalam.analyser import Analyser
from srl_neural.malayalam.analysis import BARE, KNOWN, LIKELY, MARKED, Analysis, Reading
from srl_neural.malayalam.polarity import is_negative
from srl_neural.malayalam.sounds import HALF_U, SIGNS, to_letters, to_sounds
from srl_neural.malayalam.spelling import normalise, normalise_with_offsets
from srl_neural.malayalam.tokens import tokenise

_STOPS = frozenset(".?!;…।")
_SIGNS = frozenset(SIGNS + HALF_U)
_CARRYING = Analysis("കൊള്ളുക", "VERB", frozenset({"transitive"}), form="converb")  # കൊണ്ടു വന്നു, "brought"
_NEARBY = 12  # words


class Token(NamedTuple):
    word: Word
    analysis: Analysis
    spelling: str  # the normalised word; for the noun of a sandhi compound, its form when it stands alone
    joined: bool = False  # split by sandhi from the verb that follows it


def _cut(word: str, sounds: int) -> int:
    """The offset in a written word after its first `sounds` sounds, and after the rest of that syllable."""
    letters, offsets = normalise_with_offsets(word)

    def spoken(length: int) -> int:
        # A consonant whose vowel sign is still to come has no inherent vowel.
        cut_short = letters[length : length + 1] in _SIGNS
        return len(to_sounds(letters[:length] + HALF_U * cut_short).removesuffix(HALF_U))

    length = bisect_left(range(len(letters)), sounds, key=spoken)
    while length < len(letters) and category(letters[length]).startswith("M"):  # a sign cannot start a word
        length += 1
    return offsets[length]


def _unjoined(spelling: str, reading: Reading) -> tuple[str, str]:
    """The noun and the verb of a compound, each as it is written alone: മക്കളുണ്ട് is മക്കൾ and ഉണ്ട്."""
    verb = to_sounds(spelling)[reading.cut :]
    initial = to_sounds(reading.analysis.root)[0]
    if verb[1:2] == initial:  # a glide or a doubled consonant came between them
        verb = verb[1:]
    return to_letters(reading.host), to_letters(verb)


def _ends_clause(following: Analysis | None) -> bool:
    return following is None or following.pos == "SCONJ" or (following.pos == "PUNCT" and following.root[0] in _STOPS)


def _choose(best: Reading, verb: Reading | None, before: Sequence[Token], after: Analysis | None) -> Reading:
    """Between a word's best reading and its reading as a verb, by its neighbours. The verb comes last in a clause."""
    analysis = best.analysis
    if analysis.pos in ("VERB", "AUX") or "copula" in analysis.clitics:
        return best
    if verb is not None and verb.analysis.form == "finite" and _ends_clause(after):
        if verb.support >= LIKELY or "adverbial" in analysis.clitics:
            return verb
        doubtful = best.support < MARKED or (best.support < KNOWN and verb.support > BARE)
        if doubtful and not any("copula" in token.analysis.clitics for token in before[-_NEARBY:]):
            return verb
    if analysis.root == "കൊണ്ട്" and after is not None and after.root in ("പോകുക", "പോവുക", "വരുക", "വരിക"):
        return Reading(KNOWN, _CARRYING)
    if analysis.pos == "ADP":
        return best._replace(analysis=_without_complement(analysis, before[-1].analysis if before else None))
    return best


def _without_complement(postposition: Analysis, before: Analysis | None) -> Analysis:
    """With no noun to follow, a postposition is the adverb (താഴെ) or the noun (കാരണം) that it came from."""
    if before is None or before.pos in ("ADV", "CCONJ", "PUNCT"):
        return postposition._replace(pos="ADV")
    modified = before.pos in ("ADJ", "DET") or before.clitics[-1:] == ("attributive",)
    if modified and postposition.root in ("കാരണം", "വഴി"):
        return Analysis(postposition.root, "NOUN", case="nominative", clitics=postposition.clitics)
    return postposition


def _as_object(token: Token) -> Token:
    """രാജ്യത്തെ is "of the country" before a noun, but an accusative before a verb."""
    if not token.analysis.root.endswith("ം") or "ത്തെ" not in token.word.text:
        return token
    return token._replace(analysis=token.analysis._replace(case="accusative", clitics=token.analysis.clitics[1:]))


def _as_verb(best: Reading, verb: Reading | None) -> Reading:
    if best.analysis.pos == "VERB":
        return best
    word = best.analysis
    if word.number == "plural" and word.root.endswith("വൻ"):  # വന്നവർ, "those who came", keeps its case
        return Reading(KNOWN, word._replace(pos="VERB", form="nominal", classes=frozenset()))
    return verb or Reading(KNOWN, Analysis(word.root, "VERB", word.classes, form="finite", clitics=word.clitics))


def _with_light_noun(analyser: Analyser, noun: Analysis, verb: Analysis) -> Analysis:
    """ചെയ്യുക, "do", makes a verb of the word before it, as in അറസ്റ്റ് ചെയ്തു, unless that names a thing."""
    if noun.pos != "NOUN" or noun.case != "nominative" or noun.number != "singular" or noun.clitics:
        return verb
    listed = analyser.readings(noun.root + verb.root)[0]
    if listed.support == KNOWN:
        return verb._replace(root=listed.analysis.root, classes=listed.analysis.classes | {"light"})
    if verb.root == "ചെയ്യുക" and not noun.animate and not noun.classes & {"thing", "time"}:
        return verb._replace(root=noun.root + verb.root, classes=verb.classes | {"light"})
    return verb


def tag(analyser: Analyser, sentence: Sentence, predicates: Sequence[Span] = ()) -> list[Token]:
    """Analyse a sentence's words. Given words are kept whole; the last word of each of `predicates` is a verb."""
    written: Sequence[Span | Word] = sentence.words or tokenise(sentence.text)
    spellings = [normalise(token.text) or token.text or " " for token in written]
    options = [analyser.readings(spelling) for spelling in spellings]
    verb_starts, verb_ends = {span.start for span in predicates}, {span.end for span in predicates}
    tokens: list[Token] = []
    for index, (token, (best, verb)) in enumerate(zip(written, options, strict=True)):
        text, start, end, spelling = token.text, token.start, token.end, spellings[index]
        given = token.pos if isinstance(token, Word) else None
        after = options[index + 1][0].analysis if index + 1 < len(options) else None
        if given == "VERB" or (predicates and not verb_ends.isdisjoint(range(start + 1, end + 1))):
            reading = _as_verb(best, verb)
        else:
            reading = _choose(best, verb, tokens, after)
        analysis = reading.analysis
        whole = sentence.words or start in verb_starts
        if reading.first is not None and not whole and 0 < (cut := _cut(text, reading.cut)) < len(text):
            noun, spelling = _unjoined(spelling, reading)
            tokens.append(Token(Word(text[:cut], start, start + cut, reading.first.pos), reading.first, noun, True))
            text, start = text[cut:], start + cut
        if analysis.pos == "VERB" and tokens and tokens[-1].analysis.clitics[:1] == ("adnominal",):
            tokens[-1] = _as_object(tokens[-1])
        if tokens and analysis.root in ("ചെയ്യുക", "കൊള്ളുക"):
            analysis = _with_light_noun(analyser, tokens[-1].analysis, analysis)
        if (analysis.pos in ("VERB", "AUX") or "copula" in analysis.clitics) and is_negative(spelling, after):
            analysis = analysis._replace(negated=True)
        tokens.append(Token(Word(text, start, end, given or analysis.pos), analysis, spelling))
    return tokens
