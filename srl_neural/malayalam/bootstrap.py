"""What the shipped labeller takes from unlabelled text: a list of nouns, and examples for the fallback."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from srl_neural.core.iob import to_tags
from srl_neural.core.sentence import Sentence
from srl_neural.malayalam.analyser import Analyser
from srl_neural.malayalam.analysis import Analysis
from srl_neural.malayalam.lexicon import DATA, Lexicon, read_classes
from srl_neural.malayalam.phrases import chunk
from srl_neural.malayalam.role_columns import Example
from srl_neural.malayalam.sounds import to_sounds
from srl_neural.malayalam.tagger import tag

CUE_ROLES = ("Time", "Location", "Direction", "Source", "Topic", "Cause", "Manner", "Degree", "Attribute")
_OF_PLACES = {"മുതൽ": "Source", "തൊട്ട്": "Source", "വരെ": "Direction"}  # with anything but a time
_NOUN = re.compile("[\u0d00-\u0d7f]{3,}")


def attested_nouns(sentences: Iterable[str]) -> list[str]:
    """The unlisted roots that occur with an ending that only a noun takes: a genitive, a locative or a plural."""
    lexicon = Lexicon(attested=False)
    analyser = Analyser(lexicon)
    roots = {
        noun.root
        for sentence in sentences
        for word, noun, _ in tag(analyser, Sentence(sentence))
        if noun.pos == "NOUN" and (noun.case in ("genitive", "locative") or word.text.endswith(("കൾ", "ങ്ങൾ")))
    }
    return sorted(root for root in roots if _NOUN.fullmatch(root) and to_sounds(root) not in lexicon.nouns)


def _cued_role(head: Analysis, cues: dict[str, str]) -> str | None:
    if head.clitics[-1:] == ("attributive",):
        return None
    if head.postposition in _OF_PLACES and head.pos == "NOUN" and "time" not in head.classes:
        return _OF_PLACES[head.postposition]
    if head.postposition:
        return cues.get(head.postposition)
    if "time" in head.classes:
        return "Time"
    if "adverbial" in head.clitics and head.case in ("nominative", None):
        return cues.get(head.root) or ("Manner" if head.root.endswith("ം") and not head.classes else "Attribute")
    if head.case == "sociative" and "feeling" in head.classes:
        return "Manner"
    if head.pos == "ADJ" and "linker" not in head.classes:
        return "Attribute"
    return cues.get(head.root) if head.pos in ("ADV", "DET") else None


def cued_examples(analyser: Analyser, sentences: Iterable[str]) -> Iterator[Example]:
    """Label each phrase by the word type of its head or postposition, as data/cues.txt has them."""
    cues = dict(read_classes(DATA / "cues.txt", CUE_ROLES))
    for text in sentences:
        sentence = Sentence(text)
        tokens = tag(analyser, sentence)
        phrases = [phrase for phrase in chunk(tokens) if phrase.kind in ("noun", "open")]
        ranges = [(role, p.first, p.last) for p in phrases if (role := _cued_role(p.head, cues))]
        yield Example(replace(sentence, words=tuple(token.word for token in tokens)), to_tags(ranges, len(tokens)))


def cue_sentences() -> Iterator[str]:
    """Each cue in a few frames of our own, since a small corpus lacks many of them."""
    yield from (f"അവർ {feeling}ത്തോടെ വന്നു." for feeling in ("സ്നേഹ", "ദേഷ്യ", "ഭയ", "വലിയ ദുഃഖ", "നാണ"))
    for cue, _ in read_classes(DATA / "cues.txt", CUE_ROLES):
        for before in ("അവൻ", "കുട്ടികൾ വളരെ", "അവർ വീടിന്", "അമ്മ ആ വലിയ മരത്തിന്റെ"):
            yield f"{before} {cue} വന്നു."
        if cue.endswith("ം"):
            yield from (f"അവൻ {before}{cue[:-1]}മായി സംസാരിച്ചു." for before in ("", "വളരെ "))
