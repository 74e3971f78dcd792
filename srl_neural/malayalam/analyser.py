"""Any word into its analysis: the noun, verb and clitic rules compete, and the best supported reading wins."""

import re
from collections.abc import Iterator
from functools import lru_cache

from srl_neural.malayalam.analysis import BARE, KNOWN, LIKELY, MARKED, Analysis, Reading
from srl_neural.malayalam.lexicon import Lexicon
from srl_neural.malayalam.nouns import read_noun
from srl_neural.malayalam.sandhi import Suffixes, before_word
from srl_neural.malayalam.sounds import to_sounds
from srl_neural.malayalam.spelling import has_letters
from srl_neural.malayalam.verbs import read_verb

_CLITICS = {
    "and": "ഉം",
    "or": "ഓ",
    "emphatic": "ഏ",
    "focus": "ഒക്കെ എല്ലാം ഒന്നും തന്നെ മാത്രം മാത്രമേ പോലും കൂടി ഓളം എങ്കിലും ആകട്ടെ ആകെ ആയാലും",
    "copula": "ആണ് ആണു ആയിരുന്നു അല്ല ആയിരിക്കും ആയിരിക്കാം അത്രേ അത്രെ ആയിരുന്നില്ല ആയത് ആണിത് ആണത് ആണിവ",
    "adverbial": "ആയി ആയും ആയിട്ട് പൂർവം പൂർവ്വം ആനന്തരം ആർത്ഥം",
    "attributive": "ആയ ഉള്ള ഉളള എന്ന എന്നീ എന്നുള്ള ആയിരുന്ന ആയുള്ള ഇല്ലാത്ത അല്ലാത്ത ആർന്ന",
    "article": "ഒരു",
    "spoken copula": "ആ",
    # Words that writers run on to a pronoun, as in ഞാനത്, "I it". The whole is read as the pronoun.
    "after pronoun": "അത് ഇത് അതു ഇതു അതിൽ ഇതിൽ എന്ത് എന്റെ എന്നെ അവനെ അവളെ അവരെ "
    "ഇപ്പോൾ ഇപ്പോ ഇന്ന് ഇനി ഇവിടെ അവിടെ എവിടെ ഇങ്ങനെ അങ്ങനെ ഈ",
    "quotative": "എന്ന് എന്നു എന്നത് എങ്കിൽ",
    "amount": "ഏറെ അധികം",
    "ordinal": "ആം ആമത്തെ",
}
_LONGEST = 100  # letters; anything longer is no word, and is not worth the search
_SHORT_POSTPOSITION = 5  # letters; one no longer than this ends other words by chance
_CACHE_SIZE = 100_000
_FOREIGN = re.compile("(.*[^\u0d00-\u0d65\u0d7a-\u0d7f])?(.*)", re.DOTALL)
_YEAR = re.compile(r"(?:1\d|20)\d\d(?!\d)")
# After a numeral or Latin letters, a suffix is read on a noun that takes it in the same form.
_STAND_INS = {"ല": "പതതഇ", "ന": "പതതഇ", "യ": "കഅടഅ", "ക": "കഅടഅ", "മ": "പതതഉ"} | dict.fromkeys("ആഇഉഎഓ", "പതത")
_PUNCTUATION = Analysis("", "PUNCT")


def _attach(host: Reading, name: str, word: Analysis | None, cut: int, sounds: str) -> Reading | None:
    """The reading of `host` with a clitic, a postposition or a verb of being joined on, if it can take one."""
    support, analysis = host.support, host.analysis
    nominal = analysis.pos in ("NOUN", "PRON", "NUM")
    if name == "ordinal":
        return Reading(KNOWN, Analysis(analysis.root, "ADJ")) if analysis.pos == "NUM" else None
    if name == "after pronoun":
        return host._replace(support=LIKELY + 0.1) if analysis.pos == "PRON" and support == KNOWN else None
    if name == "spoken copula":  # ആ for ആണ്, which also ends many names
        return Reading(LIKELY, analysis.with_clitic("copula")) if support == KNOWN and analysis.pos != "NOUN" else None
    if name == "article":  # പുതിയൊരു modifies the next noun, but എനിക്കൊരു is a phrase of its own
        apart = analysis.animate or analysis.pos == "ADV" or analysis.case in ("dative", "locative")
        name = "focus" if apart and analysis.case != "genitive" else "attributive"
    if name == "or" and support < MARKED:  # many names and loans end in ോ
        return None
    if name == "amount":  # നൂറിലേറെ, "more than a hundred"
        return Reading(support + 0.1, Analysis(analysis.root, "DET")) if analysis.case == "locative" else None
    if word is None:
        # A long clitic vouches for any host, and the host's own support then only settles ties.
        support = max(support, (BARE + 0.5 if name in ("and", "emphatic", "focus") else MARKED + 0.7) + support / 100)
        if name == "adverbial" and nominal and analysis.clitics[-1:] == ("and",):  # രാമനുമായി, "with Raman"
            return Reading(support + 0.1, analysis._replace(case="sociative", clitics=()))
        support += -0.01 if name == "emphatic" else 0.01  # a final േ is likelier a lengthened accusative
        return host._replace(support=support, analysis=analysis.with_clitic(name))
    if word.pos == "ADP":
        if len(word.root) > _SHORT_POSTPOSITION and nominal:
            support = max(support, MARKED + 0.2 + support / 100)
            if analysis.case == "accusative":  # ഭാവിയെക്കുറിച്ച്, which also looks like a verb
                support = max(support, LIKELY + 0.3)
        if support < MARKED or not (nominal or analysis.pos == "VERB"):
            return None
        return host._replace(support=support + 0.01, analysis=analysis._replace(postposition=word.root))
    if analysis.pos == "VERB" or ("copula" in analysis.clitics and word.root == "ഇല്ല"):
        return host._replace(support=support - 0.01)
    return Reading(
        max(support, MARKED) + 0.01, word, analysis if nominal or analysis.pos == "ADV" else None, cut, sounds
    )


class Analyser:
    """Analyses normalised words, and remembers them."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        joinable: list[tuple[str, tuple[str, Analysis | None]]] = [
            (to_sounds(clitic), (name, None)) for name, clitics in _CLITICS.items() for clitic in clitics.split()
        ]
        joinable += [(key, (word.pos, word)) for key, word in lexicon.words.items() if word.pos in ("ADP", "VERB")]
        self._joinable = Suffixes(joinable)
        self.readings = lru_cache(_CACHE_SIZE)(self._word_readings)
        self._readings = lru_cache(_CACHE_SIZE)(self._analyse)

    def _word_readings(self, word: str) -> tuple[Reading, Reading | None]:
        """The best reading of a word, and its best reading as a verb, for the tagger to choose between."""
        parts = _FOREIGN.fullmatch(word)
        assert parts is not None
        foreign, native = parts.groups()
        if foreign is None and 0 < len(native) <= _LONGEST:
            return self._readings(to_sounds(native))
        return self._foreign(word, foreign or word, to_sounds(native) if len(native) <= _LONGEST else ""), None

    def _foreign(self, word: str, foreign: str, suffix: str) -> Reading:
        """Punctuation, numerals, initials and Latin letters, with any Malayalam that follows them."""
        numeral = foreign[:1].isdigit()
        if not numeral and not has_letters(word):
            return Reading(KNOWN, _PUNCTUATION._replace(root=word))
        if suffix in ("ആമ", "ആമഅതതഎ"):
            return Reading(KNOWN, Analysis(word, "ADJ"))
        if not numeral and len(suffix) > 4 and foreign.endswith((".", "-")) and not foreign.isascii():
            # Initials before a name, or a compound with a hyphen.
            support, name = self._read(suffix)[:2]
            if name.pos == "NOUN":
                return Reading(support, name._replace(root=foreign + name.root, classes=name.classes - {"stem"}))
        stand_in = _STAND_INS.get(suffix[:1], "") if numeral or foreign[-2:].isascii() else ""
        features = self._read(stand_in + suffix).analysis if suffix else None
        if features is None or features.case is None or features.pos == "VERB":
            features = Analysis(word, "NOUN", case="nominative")
        dated = numeral and (_YEAR.match(foreign) or (features.case == "dative" and len(foreign) < 4))
        root = foreign.rstrip("- ") if stand_in else word
        classes = frozenset({"time"} if dated else ())
        return Reading(LIKELY, features._replace(root=root, pos="NUM" if numeral else "NOUN", classes=classes))

    def _read(self, sounds: str) -> Reading:
        return self._readings(sounds)[0]

    def _analyse(self, sounds: str) -> tuple[Reading, Reading | None]:
        verb = read_verb(self._lexicon, self._read, sounds)
        if word := self._lexicon.words.get(sounds):
            return Reading(KNOWN, word), verb if verb and verb.support == KNOWN else None
        if sounds.endswith("ലലആ"):  # ഇല്ലാ is a drawn-out ഇല്ല
            return self._readings(sounds[:-1] + "അ")
        if verb and verb.support == KNOWN and sounds not in self._lexicon.nouns:
            return verb, verb
        best = read_noun(self._lexicon, sounds)
        if best.support < KNOWN:
            for option in (verb, *self._with_clitic(sounds)):
                if option is not None and option.support > best.support:
                    best = option
        return best, verb

    def _with_clitic(self, sounds: str) -> Iterator[Reading | None]:
        for stem, (name, word) in self._joinable.split(sounds):
            hosts = before_word(stem, sounds[len(stem) :]) if len(stem) > 1 else []
            for host in hosts:
                if host.endswith("അന്") and host[:-1] in hosts:  # രാമനും is a nominative, though രാമന് is a dative
                    continue
                yield _attach(self._read(host), name, word, min(len(stem), len(host)), host)
