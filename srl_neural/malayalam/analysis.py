"""What is known about one word."""

from typing import Literal, NamedTuple

Case = Literal["nominative", "accusative", "sociative", "dative", "instrumental", "genitive", "locative"]
VIBHAKTI: dict[Case, str] = {
    "nominative": "nirdeshika",
    "accusative": "prathigrahika",
    "sociative": "samyojika",
    "dative": "uddeshika",
    "instrumental": "prayojika",
    "genitive": "sambandhika",
    "locative": "adharika",
}
_MOST_CLITICS = 8
_ANIMATE = frozenset({"human", "group", "animal"})


class Analysis(NamedTuple):
    """A root with its features. `pos` is a Universal Dependencies tag; a feature that does not apply is None."""

    root: str
    pos: str
    classes: frozenset[str] = frozenset()  # the paper's semantic properties
    case: Case | None = None
    number: str | None = None
    gender: str | None = None
    person: int | None = None
    form: str | None = None  # finite, participle, converb, infinitive, base, temporal, conditional or nominal
    tense: str | None = None
    aspect: str | None = None
    mood: str | None = None
    passive: bool = False
    postposition: str | None = None  # one that is written as part of the word
    clitics: tuple[str, ...] = ()  # what else is joined on, innermost first, such as "and" or "copula"
    negated: bool = False  # of a verb or a copula

    @property
    def vibhakti(self) -> str | None:
        return VIBHAKTI[self.case] if self.case else None

    @property
    def animate(self) -> bool:
        return not _ANIMATE.isdisjoint(self.classes)

    def with_clitic(self, *clitics: str) -> "Analysis":
        return self._replace(clitics=(*self.clitics, *clitics)[-_MOST_CLITICS:])


class Reading(NamedTuple):
    """One way to analyse a word, and how well the lexicon supports it."""

    support: float
    analysis: Analysis
    first: Analysis | None = None  # in a compound to be split, the noun before the verb
    cut: int = 0  # how many of the word's sounds belong to `first`
    host: str = ""  # the sounds of `first` when it stands alone


# Degrees of support.
KNOWN = 4.0  # the root is in the lexicon
LIKELY = 3.0  # its last member is, or it has a productive shape
MARKED = 2.0  # only the ending speaks for it
BARE = 1.0  # any word can be a nominative
REMOTE = 0.5  # only its place in the sentence could make it so
