"""Documents made from sentences: wrapped, stacked, abbreviated or run together. Each yields its doubtful places."""

import random
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate

from srl_neural.core.normalise import bare_letters
from srl_neural.core.splitting.classifier import Doubt
from srl_neural.core.splitting.lines import line_verdicts
from srl_neural.core.splitting.shapes import ABBREVIATIONS, TITLES, Body, shape
from srl_neural.core.splitting.stops import final_stop, stops
from srl_neural.core.splitting.transcripts import spaces

Example = tuple[Doubt, bool]
"""A place, and whether a sentence ends there."""
_Line = tuple[str, bool]

_NAMES = (Body.TITLE_SYLLABLE, Body.TITLE_FOREIGN)
_LETTERS = (Body.LOWER_LETTER, Body.UPPER_LETTER)
_EMOTICONS = (":)", ":))", "=))", ":(", ":D", ":v", "<3", "^^", "😀", "😢", "❤")
_ENDINGS = ("txt", "pdf", "js", "py", "docx", "exe", "jpg", "NET", "Net", "io", "csv", "Org")
_PLACES = re.compile(r"(?i:\b(thành phố|thị xã|quận|phường|huyện)) (?=[A-ZĐ\d])")
_RUN_ON = re.compile(r"[^\W\d]{3}\.[^\W\d][a-zà-ỹ]")  # two sentences that their corpus took for one
_SPOKEN = re.compile(r"[^\w\s%]")


def _same_letters(text: str) -> str:
    return text


def _unaccented(text: str) -> str:
    return " ".join(map(bare_letters, text.split()))


class Documents:
    def __init__(self, kinds: Mapping[str, Sequence[str]], rng: random.Random) -> None:
        self.rng = rng
        self.kinds = [kept for own in kinds.values() if (kept := [text for text in own if not _RUN_ON.search(text)])]
        self.letter_endings = [  # `lên tới 39 độ C`
            " ".join(words[: place + 1])
            for own in self.kinds
            for words in map(str.split, own)
            for place, word in enumerate(words)
            if place > 1 and len(word) == 1 and shape(word).body in _LETTERS
        ]
        self._begin()

    def _begin(self) -> None:
        """Choose the next document's kinds of text, and how it is typed."""
        self.own_kinds = self.kinds if self.rng.random() < 0.4 else [self.rng.choice(self.kinds)]
        styles: list[Callable[[str], str]] = [_same_letters, _unaccented, str.lower, str.upper]
        self.typed = self.rng.choices([*styles, lambda text: _unaccented(text).lower()], [82, 6, 6, 2, 4])[0]

    def _sentence(self) -> str:
        return self.rng.choice(self.rng.choice(self.own_kinds))

    def _abbreviated(self, sentence: str) -> str:
        """The sentence with a dot or an emoticon inside, if it has a place for the kind that is drawn."""
        rng, words = self.rng, sentence.split()
        shapes, choice = list(map(shape, words)), rng.random()
        dot = rng.choice([". ", ". ", "."])
        if choice < 0.3 and _PLACES.search(sentence):
            return _PLACES.sub(lambda m: "".join(word[0] for word in m[1].upper().split()) + dot, sentence, 1)
        if choice < 0.06:
            return re.sub(r", (?=[a-zđ])", rng.choice([", v.v. ", " v.v. ", ", etc. "]), sentence, count=1)
        names = [i for i, word in enumerate(shapes[:-1]) if word.body in _NAMES and not word.left and not word.right]
        if not (names := [i for i in names if i or shapes[0].body == Body.TITLE_FOREIGN or shapes[1].body in _NAMES]):
            return sentence
        at = rng.choice(names)
        word, foreign = words[at], shapes[at].body == Body.TITLE_FOREIGN
        starts_name, ends_name = at - 1 not in names, shapes[at + 1].body not in _NAMES
        if choice < 0.3 and starts_name:
            words[at] = rng.choice(TITLES.split()) + dot + word
        elif choice < 0.5 and foreign:
            words[at] = "".join(rng.choice("ABCDEFGHJKLMPRSTW") + dot for _ in range(rng.choice([1, 1, 2]))) + word
        elif choice < 0.62 and foreign and ends_name:
            words[at] += f" {rng.choice(ABBREVIATIONS.split())}."
        elif choice < 0.74 and foreign:
            words[at] = f"{rng.choice([word, word.lower(), word.upper()])}.{rng.choice(_ENDINGS)}"
        elif choice > 0.96 and starts_name and at:
            words[at] = f"{rng.choice(_EMOTICONS)} {word}"
        elif dot == "." and not ends_name:
            words[at : at + 2] = [f"{word[0]}.{words[at + 1]}"]
        else:
            words[at] = f"{bare_letters(word[0])}."
        return " ".join(words)

    def _doubtfully_ended(self) -> str:
        """A sentence whose end is doubtful, with the space after it if there is one."""
        rng, choice = self.rng, self.rng.random()
        sentence = self._sentence().rstrip(".,;:!?… ")
        if choice < 0.4 and self.letter_endings:
            ending = rng.choice(self.letter_endings)
            return ending[:-1] + rng.choice([ending[-1], rng.choice("ABCDEKX")]) + rng.choice([". ", ". ", ". ", "."])
        if choice < 0.5:
            foreign = shape(sentence.rpartition(" ")[2] or sentence).body in (Body.TITLE_FOREIGN, Body.UPPER_FOREIGN)
            endings = [f" {word}" for word in ABBREVIATIONS.split()] if foreign else [", v.v", " v.v", " TP", " 5 tr"]
            return f"{sentence}{rng.choice(endings)}. "
        return f"{sentence} {rng.choice(_EMOTICONS)} " if choice < 0.65 else f"{sentence}."

    def stops(self) -> Iterator[Example]:
        self._begin()
        first, second = self._doubtfully_ended(), self._sentence()
        if self.rng.random() < 0.05:
            second = second[0].lower() + second[1:]
        space = " " * first.endswith(" ")
        first = self.typed(first).strip()
        texts = {first + space + self.typed(second): len(first)}
        texts |= {self.typed(self._abbreviated(self._sentence())): 0 for _ in range(3)}
        for text, boundary in texts.items():
            yield from ((verdict, end == boundary) for end, verdict in stops(text) if isinstance(verdict, Doubt))

    def _paragraph(self, most: int) -> list[str]:
        """Sentences of which only the last may lack a stop."""
        sentences: list[str] = []
        for _ in range(self.rng.randint(1, most)):
            sentence = self._sentence() if self.rng.random() < 0.93 else self._abbreviated(self._sentence())
            if not final_stop(sentence) and self.rng.random() < 0.5:
                return [*sentences, sentence]
            sentences.append(sentence if final_stop(sentence) else f"{sentence.rstrip(',;:.')}.")
        return sentences

    def _wrapped(self, sentences: Sequence[str], width: Callable[[], float]) -> list[_Line]:
        lines: list[_Line] = []
        room = 0.0
        for sentence in sentences:
            words = self.typed(sentence).split()
            for place, word in enumerate(words, 1):
                if lines and len(lines[-1][0]) + 1 + len(word) <= room:
                    lines[-1] = f"{lines[-1][0]} {word}", place == len(words)
                else:
                    lines.append((word, place == len(words)))
                    room = width()
        return lines

    def _heading(self) -> str:
        heading = min(self._sentence(), self._sentence(), key=len).rstrip(".,; ") or "?"
        return heading.upper() if self.rng.random() < 0.1 else heading

    def _article(self, width: Callable[[], float]) -> list[_Line]:
        rng, lines = self.rng, []
        gap, headed = [("", True)] * (rng.random() < 0.5), rng.choice([0, 0, 0, 0.3, 1])
        most = rng.choice([1, 3, 6, 10])
        for _ in range(rng.choice([1, 1, 1, 1, 1, 1, 2, 3, 6])):
            if rng.random() < headed:
                lines += self._wrapped([self._heading()], width) + gap * (rng.random() < 0.5)
            if rng.random() < 0.05:
                mark, case = rng.choice(["-", "-", "+", "{}.", "{})"]), rng.choice([str.lower, _same_letters])
                lines += self._wrapped([f"{self._heading()}:"], width)
                for number in range(1, rng.randint(3, 5)):
                    lines += self._wrapped([f"{mark.format(number)} {case(self._heading())}"], width)
            lines += self._wrapped(self._paragraph(most), width) + gap
        return lines

    def _stack(self) -> list[_Line]:
        rng, lines = self.rng, []
        unstopped, lowered = rng.choice([1, 1, 1, 1, 1, 1, 0.7, 0.2]), rng.choice([0, 0.33, 0.33, 0.7, 1])
        marks, draws = (
            rng.choice([".", ".!?…", ".!?…;:, "]),
            rng.choice([1, 1, 1, 4, 12, 30]),
        )  # more draws: shorter lines
        for _ in range(rng.choice([2, 2, 2, 3, 3, 4, 6, 10, 30])):
            text = min((self._sentence() for _ in range(draws)), key=len)
            text = (text.rstrip(marks) or text) if rng.random() < unstopped else text
            text += f" {rng.choice(_EMOTICONS)}" * (rng.random() < 0.03)
            lines.append((self.typed(text[0].lower() + text[1:] if rng.random() < lowered else text), True))
        return lines

    def lines(self) -> Iterator[Example]:
        self._begin()
        rng, choice = self.rng, self.rng.random()
        width, spread = (
            rng.choice([rng.randint(24, 50), rng.randint(50, 90), rng.randint(70, 140)]),
            rng.choice([0, 0, 0.05]),
        )
        if choice < 0.3:
            lines = self._stack()
        elif choice < 0.87:  # a proportional font fits more letters on some lines than on others
            lines = self._article(lambda: rng.gauss(width, width * spread))
        elif choice < 0.93:
            lines = self._article(lambda: 10_000)
        else:  # broken by hand, as subtitles are
            sentence = self._paragraph(1)[0].rstrip(",;:")
            least = 0.65 if len(sentence) < 45 else 0.3
            lines = self._wrapped(
                [sentence + "." * (not final_stop(sentence))], lambda: rng.uniform(least, 0.9) * len(sentence)
            )
            lines = [(self.typed(self._heading()), True)] * (rng.random() < 0.2) + lines
        verdicts = [before for before, _ in line_verdicts((line for line, _ in lines), "auto")]
        for (_, ends), verdict in zip(lines, verdicts[1:], strict=False):
            if isinstance(verdict, Doubt):
                yield verdict, ends

    def transcript(self) -> Iterator[Example]:
        self._begin()
        case = str.lower if self.rng.random() < 0.6 else _same_letters
        sentences = [_SPOKEN.sub(" ", case(self.typed(self._sentence()))).split() for _ in range(6)]
        ends = set(accumulate(map(len, sentences)))
        for place, doubt in enumerate(spaces([shape(word) for words in sentences for word in words]), 1):
            yield doubt, place in ends
