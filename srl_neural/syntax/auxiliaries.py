"""Negation, voice, modality and aspect, from the function words around a Vietnamese predicate.

The roles do not separate these: ArgM-TMP holds both `hôm qua` and `đã`, and ArgM-MOD holds `phải`, `không thể` and
the passive markers. Every word here also matches in chat spelling and without accents.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from srl_neural.core.normalise import bare_letters, normalise
from srl_neural.core.sentence import Argument, Sentence, Span

_CHAT_SPELLINGS = {
    "không": "k ko kg kh khg kô hk hok hong hông hổng hem khum",
    "được": "dc đc dk đk dx đx",
    "bị": "pị",
    "phải": "fai fải pải",
    "rồi": "r rùi rui òi",
    "cũng": "cx",
    "đang": "dg đg",
    "giờ": "h",
}
_STANDARD = {spelling: word for word, spellings in _CHAT_SPELLINGS.items() for spelling in spellings.split()}
_SYLLABLE = re.compile(r"[\w\u0300-\u036f]+")
_LAST_SYLLABLE = re.compile(r"(?<!\S)([\w\u0300-\u036f]+)\s+\Z")
_CLAUSE_END = re.compile(r"[,.;:!?…]")
_NEARBY = 40  # characters of context to read, so that a long sentence costs no more for each frame


def _with_bare_form(match: re.Match[str]) -> str:
    return match[0] if match[0].isascii() else f"(?:{match[0]}|{bare_letters(match[0])})"


def _pattern(pattern: str) -> re.Pattern[str]:
    """Each accented syllable of `pattern` also matches with no accents at all, but never with other accents."""
    return re.compile(re.sub(r"\\.|\w+", _with_bare_form, pattern))


_NOT = "(?:không|chưa|chẳng|chả)"
_TENSE = "(?:đã|đang|đương|sẽ|vừa|vẫn|từng|mới|cũng|lại|còn|rồi|xong|sắp|nữa|luôn|thường|hay|cứ|vốn|liền)"
# `vừa rồi` (just now) is a time. So is `mãi`, which without its accent is also `mai` (tomorrow).
_ASPECT = _pattern(rf"(?!vừa rồi$)(?:{_NOT} )?(?:{_TENSE}(?: (?:và )?{_TENSE})*|bao giờ)|{_NOT}(?: hề)?|trở lại|tiếp")
_NEVER = _pattern(rf"(?:{_TENSE} )*{_NOT}(?: (?:{_TENSE}|hề|bao giờ|khi nào|lúc nào|lần nào|đời nào))*")
_NOBODY = _pattern(rf"{_NOT} (?:có |một )?ai\b")
_NEGATOR = _pattern(rf"\b(?:{_NOT}|đừng)\b")
_UNMISTAKABLE = dict.fromkeys(["không", "khong", "ko", "chưa", "chẳng", "đừng"], "ArgM-NEG") | {"bị": "ArgM-MOD"}
# These only look negative: "not only", "cannot help", "perhaps", "is it so that".
_AFFIRMS = _pattern(rf"{_NOT} (?:chỉ|những|khỏi|ngừng|lẽ|nhẽ|chừng|chắc)\b|có phải$|hề$")
_TAG_QUESTION = _pattern(r"\b(?:hay|được|phải|đúng)$")
_EITHER = _pattern(r"\bcũng$")
_PARTICLES = _pattern(
    r"(?:(?:ạ|à|ah|vậy|v|z|thế|nhỉ|hả|đó|đấy|ta|nè|nhé|ơi|anh|chị|em|e|bạn|b|shop|ad|mọi|người|mn)\b ?)*"
)
_MARKER = _pattern(r"\b(?:bị|được)$")
_ADVERSE = ("bị", "bi")
_BAN = _pattern(r"\bkhông được$")
# What rules and contracts forbid. `Vé không được chuyển nhượng` says that it may not be, and not that it was not.
_FORBIDDEN = _pattern(r"(?:chuyển nhượng|sang nhượng|cho thuê|cho mượn|thế chấp|tiết lộ|sao chép|vượt|quá|trái|phép)\b")
_BY = _pattern(r"\b(?:do|bởi|by)$")
# After `bị` or `được` these say what befalls the subject, and nobody does them: `bị ốm`, `được nghỉ`.
_STATE = _pattern(
    r"(?:ốm|bệnh|đau|sốt|ho|mệt|thương|nhiễm|mắc|chết|ngã|té|mất|thiếu|hỏng|hư|lỗi|rách|vỡ|bể|gãy|móp|xước|trầy|rơi"
    r"|rớt|kẹt|tắc|trễ|muộn|chậm|ngập|cháy|bỏng|mốc|nứt|lag|đơ|dị ứng|sống|nghỉ|hưởng)(?: (?:ngủ|nặng|ngơi|điện))?"
)
# Malayalam's passive is the infinitive with പെടുക. After these nouns, that verb only makes an active compound.
_MALAYALAM_PASSIVE = re.compile("(?<![ാ-്ൺ-ൿ])പ്പെട(?!ുത്ത)")
_MALAYALAM_COMPOUND = re.compile(
    "(?:ഇഷ്ട|നഷ്ട|കഷ്ട|ആവശ്യ|ബന്ധ|രക്ഷ|ഭയ|അഭിപ്രായ|പരാജയ|പ്രത്യക്ഷ|അവകാശ|രൂപ|അനുഭവ|പരിചയ|ദേഷ്യ|സങ്കട|മരണ|പുറ|മെച്ച|ശക്ത)പ്പെട"
)


@lru_cache(maxsize=4096)
def _standard(syllable: str) -> str:
    syllable = normalise(syllable)
    return _STANDARD.get(syllable, syllable)


def _words(text: str) -> str:
    """The syllables in their standard spelling, with single spaces and no punctuation."""
    return _standard(text) if text.isalpha() else " ".join(map(_standard, _SYLLABLE.findall(text)))


def is_aspect(text: str) -> bool:
    """Whether an ArgM-TMP is made of tense words, such as `đã` or `vẫn đang`, and so names no time."""
    return len(text) < _NEARBY and _ASPECT.fullmatch(_words(text)) is not None


def is_modal(text: str, passive: bool) -> bool:
    """Whether an ArgM-MOD is more than a voice marker. Outside a passive, `được` means "may"."""
    words = _words(text)
    return not _MARKER.fullmatch(words) or not (passive or words in _ADVERSE)


def unlabelled_auxiliary(sentence: Sentence, predicate: Span, arguments: Sequence[Argument]) -> Argument | None:
    """A negator or voice marker right before the predicate that has no role. Missing it would invert the event."""
    match = _LAST_SYLLABLE.search(sentence.text, max(predicate.start - 10, 0), predicate.start)
    if match is None:
        return None
    role = _UNMISTAKABLE.get(normalise(match[1]))
    if role is None or any(argument.start <= match.start() < argument.end for argument in arguments):
        return None
    return Argument(role, match[1], *match.span(1))


def _asks(text: str, negator: Argument) -> bool:
    """Whether a negator after its verb ends a question (`đi không?`), unlike that of `gọi không được`."""
    before = _words(text[max(negator.start - _NEARBY, 0) : negator.start])
    after = _CLAUSE_END.split(text[negator.end : negator.end + _NEARBY], 1)[0]
    if _EITHER.search(before):
        return False
    if _TAG_QUESTION.search(before) or _TAG_QUESTION.search(_words(negator.text).rpartition(" ")[0]):
        return True
    return _PARTICLES.fullmatch(_words(f"{negator.text} {after}").partition(" ")[2]) is not None


def is_negated(sentence: Sentence, predicate: Span, arguments: Sequence[Argument]) -> bool:
    """Whether the event is denied or forbidden. Two negators before the verb cancel: `không thể không đi`."""
    before, after = 0, False
    for argument in arguments:
        role, text = argument.role, argument.text
        if role == "ArgM-NEG" or role == "ArgM-MOD":
            words = _words(text)
            count = 0 if _AFFIRMS.match(words) else len(_NEGATOR.findall(words)) or role == "ArgM-NEG"
        elif role == "ArgM-TMP":
            count = len(text) < _NEARBY and _NEVER.fullmatch(_words(text)) is not None
        elif role == "Arg0" and text[:1] in "kKcC":
            count = _NOBODY.match(_words(text[:_NEARBY])) is not None
        else:
            continue
        if argument.start < predicate.start:
            before += count
        elif count and not _asks(sentence.text, argument):
            after = True
    return before % 2 == 1 if before else after


def _is_state(sentence: Sentence, predicate: Span) -> bool:
    first, last = sentence.word_range(predicate)
    adjective = last == first + 1 and sentence.words[first].pos == "A"
    return adjective or _STATE.fullmatch(_words(predicate.text)) is not None


def is_passive(sentence: Sentence, predicate: Span, arguments: Sequence[Argument]) -> bool:
    """Whether the clause is `X bị/được (Y) V`, `X do Y V` or `X V bởi Y`, or has a Malayalam passive verb."""
    if "പ്പെട" in predicate.text:
        return bool(_MALAYALAM_PASSIVE.search(predicate.text)) and not _MALAYALAM_COMPOUND.search(predicate.text)
    agent = patient = marker = None
    for argument in arguments:
        if argument.role == "Arg0":
            agent = argument
        elif argument.start < predicate.start:
            if argument.role == "Arg1":
                patient = argument
            elif argument.role == "ArgM-MOD" and _MARKER.search(_words(argument.text)):
                marker = argument
    if marker is None:
        if agent is None or patient is None or agent.start < patient.end:
            return False
        between = sentence.text[max(patient.end, agent.start - _NEARBY) : agent.start]
        return bool(_BY.search(_words(between)) or _BY.match(_words(agent.text[:8]).partition(" ")[0]))
    if agent is not None and agent.start > marker.start:
        return True
    if _is_state(sentence, predicate):
        return False
    if _words(marker.text).endswith(_ADVERSE):
        return True
    if agent is not None:  # its subject acts, so this `được` is "may" or "gets to"
        return False
    if not _BAN.search(_words(sentence.text[max(marker.start - 12, 0) : marker.end])):
        return True
    # `không được V` forbids, unless it has the shape of a denied passive: `hàng không được giao`.
    has_object = any(a.role == "Arg1" and a.start > predicate.start for a in arguments)
    return patient is not None and not has_object and not _FORBIDDEN.match(_words(predicate.text))
