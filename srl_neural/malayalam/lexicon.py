"""The word lists in data/, with a user's additions, indexed by sound."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from srl_neural.core.errors import InputError
from srl_neural.core.files import read_lines
from srl_neural.malayalam.analysis import Analysis, Case
from srl_neural.malayalam.sandhi import Suffixes
from srl_neural.malayalam.sounds import HALF_U, to_sounds
from srl_neural.malayalam.spelling import normalise

DATA = Path(__file__).parent / "data"
USER_FILES = ("nouns.txt", "verbs.txt", "words.txt")

_NOUN_CLASSES = ("masculine", "feminine", "human", "group", "animal", "time", "feeling", "place", "thing", "abstract")
_VERB_CLASSES = (
    "intransitive",
    "transitive",
    "giving",
    "causative",
    "emotion",
    "knowing",
    "thinking",
    "saying",
    "receiving",
    "auxiliary",
    "modal",
)
_WORD_CLASSES = {
    "determiner": "DET", "linker": "ADJ", "adjective": "ADJ", "degree": "ADV", "adverb": "ADV",
    "conjunction": "CCONJ", "particle": "PART", "quotative": "SCONJ", "copula": "AUX", "numeral": "NUM",
    "postposition": "ADP", "existential": "VERB", "wanting": "VERB",
    **dict.fromkeys(("when", "where", "whither", "how", "why", "how much"), "ADV"),
}  # fmt: skip
_IMPLIED = {
    "masculine": {"human"}, "feminine": {"human"}, "giving": {"transitive"}, "causative": {"transitive"},
    "existential": {"intransitive"}, "wanting": {"knowing", "modal"},
}  # fmt: skip
_OPPOSITES = {
    "intransitive": {"transitive", "causative", "giving"}, "transitive": {"intransitive", "causative"},
    "causative": {"intransitive"}, "thing": {"human", "masculine", "feminine", "group", "animal"},
}  # fmt: skip
# How a present stem ends, and how its past stem then ends. All other verbs add ി.
_PASTS = [
    (to_sounds(present)[:-1], to_sounds(past)[:-1])
    for present, past in (
        ("ിക്ക്", "ിച്ച്"), ("യ്ക്ക്", "ച്ച്"), ("ർക്ക്", "ർത്ത്"), ("ൽക്ക്", "റ്റ്"), ("പെട്", "പെട്ട്"), ("യ്", "ഞ്ഞ്"),
        ("അര്", "അർന്ന്"), ("േര്", "േർന്ന്"), ("ീര്", "ീർന്ന്"),
    )
]  # fmt: skip
_OBLIQUE_ENDINGS: tuple[tuple[str, Case], ...] = (("ോട്", "sociative"), ("ിൽ", "locative"), ("ാൽ", "instrumental"))
_WORD = re.compile("[\u0d00-\u0d7f]+")
_VERB = re.compile("([\u0d00-\u0d7f]+[ുി]ക)(?:/([\u0d00-\u0d7f]+[ുി]))?")


def read_table(path: Path) -> Iterator[list[str]]:
    """The rows of one of the package's own tab-separated tables, with "" for a dash."""
    for line in read_lines(path):
        if line.strip() and not line.startswith("#"):
            yield ["" if cell == "-" else cell for cell in line.rstrip().split("\t")]


def read_classes(path: Path, names: Collection[str], shape: re.Pattern[str] = _WORD) -> Iterator[tuple[str, str]]:
    """Each word of a class file, normalised, with the `[class]` that it stands under."""
    name = None
    for number, line in enumerate(read_lines(path), 1):
        line = line.partition("#")[0].strip()
        if line.startswith("["):
            heading, _, line = line[1:].partition("]")
            name = next((known for known in names if known.lower() == heading.strip().lower()), None)
            if name is None:
                raise InputError(str(path), number, f"unknown class {heading!r}; the classes are {', '.join(names)}")
        for word in normalise(line).replace(",", " ").split():
            if name is None:
                raise InputError(str(path), number, f"a word comes before any class, such as [{next(iter(names))}]")
            if not shape.fullmatch(word):
                wanted = "a verb such as എഴുതുക, or കാണുക/കണ്ടു with its past" if shape is _VERB else "a Malayalam word"
                raise InputError(str(path), number, f"{word!r} is not {wanted}")
            yield word, name


def _add_class(known: Analysis, name: str, *, override: bool) -> Analysis:
    kept = known.classes - _OPPOSITES.get(name, set()) if override else known.classes
    return known._replace(classes=kept | {name} | _IMPLIED.get(name, set()))


def _past_stems(present: str, past: str | None) -> list[tuple[str, str]]:
    """Stems with their kinds: `past` takes ു, as കണ്ട്, and `past-i` takes ി, as ഓട്."""
    if past:
        stem = to_sounds(past)[:-1]
        return [("past", stem)] + ([("past-i", stem)] if past.endswith("ി") else [])
    for ending, replacement in _PASTS:
        if present.endswith(ending):
            return [("past", present.removesuffix(ending) + replacement)]
    return [("past-i", present)]


class Lexicon:
    """Nouns, verb stems and words that do not inflect. The files of `folder` add to the shipped ones and win."""

    def __init__(self, folder: Path | None = None) -> None:
        self.nouns: dict[str, Analysis] = {}
        self.words: dict[str, Analysis] = {}
        self._verbs: dict[str, Analysis] = {}
        self._pasts: dict[str, str] = {}
        self._read_pronouns()
        self._read(DATA, override=False)
        if folder is not None:
            self._read(folder, override=True)
        self.last_members = Suffixes((key, noun) for key, noun in self.nouns.items() if noun.pos == "NOUN")
        stems: dict[str, dict[str, Analysis]] = {"present": {}, "past": {}, "past-i": {}}
        for root, verb in self._verbs.items():
            present = to_sounds(root)[:-3]
            for kind, stem in [("present", present), *_past_stems(present, self._pasts.get(root))]:
                stems[kind].setdefault(stem, verb)
        self.stems = {kind: Suffixes(table.items()) for kind, table in stems.items()}

    def _read(self, folder: Path, *, override: bool) -> None:
        nouns, verbs, words = (folder / name for name in USER_FILES)
        for word, name in read_classes(nouns, _NOUN_CLASSES) if nouns.exists() else ():
            key = to_sounds(word)
            self.nouns[key] = _add_class(self.nouns.get(key, Analysis(word, "NOUN")), name, override=override)
            if override:
                self.words.pop(key, None)
        for word, name in read_classes(verbs, _VERB_CLASSES, _VERB) if verbs.exists() else ():
            root, _, past = word.partition("/")
            self._verbs[root] = _add_class(self._verbs.get(root, Analysis(root, "VERB")), name, override=override)
            if past:
                self._pasts[root] = past
        for word, name in read_classes(words, _WORD_CLASSES) if words.exists() else ():
            pos = _WORD_CLASSES[name]
            analysis = Analysis(word, pos)
            if pos == "VERB":
                nominal = word.endswith("ത്")
                analysis = (
                    analysis._replace(form="nominal", case="nominative")
                    if nominal
                    else analysis._replace(form="finite")
                )
            self._add_word(self.nouns if pos == "NUM" else self.words, word, _add_class(analysis, name, override=False))

    @staticmethod
    def _add_word(table: dict[str, Analysis], word: str, analysis: Analysis) -> None:
        key = to_sounds(word)
        table[key] = analysis
        if key.endswith(HALF_U):  # older writers spell the half vowel ു
            table.setdefault(key[:-1] + "ഉ", analysis)

    def _read_pronouns(self) -> None:
        cases: tuple[Case, ...] = ("accusative", "dative", "genitive")
        for root, person, number, gender, name, *forms, stem in read_table(DATA / "pronouns.tsv"):
            pronoun = Analysis(root, "PRON", frozenset({name}), None, number, gender or None, int(person))
            self._add_word(self.nouns, root, pronoun)
            for case, form in zip(cases, forms, strict=True):
                if form:
                    self._add_word(self.words, form, pronoun._replace(case=case))
            for ending, case in _OBLIQUE_ENDINGS if stem else ():
                # എന്നാൽ is nearly always "but", which words.txt then says.
                self._add_word(self.words, stem[:-1] + ending, pronoun._replace(case=case))
