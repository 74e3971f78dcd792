"""Frames for a terminal. The text comes last on each line, so no script needs its width measured."""

from srl_neural.core.sentence import Argument, Sentence
from srl_neural.formats.words import joined
from srl_neural.render.colours import ANSI, PREDICATE, colour
from srl_neural.render.terminal import printable

_BOLD, _DIM, _RESET = "\x1b[1m", "\x1b[2m", "\x1b[0m"


def _row(argument: Argument, coloured: bool) -> str:
    role, text = printable(argument.role), printable(argument.root or argument.text)
    score = printable(argument.source or "") if argument.score is None else f"{argument.score:.2f}"
    if not coloured:
        return f"    {role:<11} {score:<4}  {text}"
    paint = f"\x1b[{ANSI[colour(argument.role)]}m"
    return f"    {paint}{role:<11}{_RESET} {_DIM}{score:<4}{_RESET}  {paint}{text}{_RESET}"


def _whole_words(sentence: Sentence) -> list[str]:
    """The words, each in full where sandhi cut it from its neighbour. The cut is where a predicate starts."""
    verbs = {frame.predicate.start: frame.root.partition(" ")[0] for frame in sentence.frames if frame.root}
    nouns = {a.end: a.root.rpartition(" ")[2] for frame in sentence.frames for a in frame.arguments if a.root}
    return [verbs.get(word.start) or nouns.get(word.end) or word.text for word in sentence.words]


def dumps(sentence: Sentence, *, coloured: bool = False, words: bool = False, tree: bool = False) -> str:
    bold, verb, reset = (_BOLD, f"\x1b[1;{ANSI[PREDICATE]}m", _RESET) if coloured else ("", "", "")
    lines = [f"{bold}{printable(sentence.text)}{reset}"]
    if words:
        pairs = zip(_whole_words(sentence), sentence.words, strict=True)
        lines.append(printable(" ".join([f"{joined(text)}/{word.pos or '_'}" for text, word in pairs])))
    if tree and sentence.tree:
        lines.append(printable(str(sentence.tree)))
    for frame in sentence.frames:
        polarity = " (negated)" if frame.negated else ""
        lines.append(f"  {verb}{printable(frame.root or frame.predicate.text)}{reset}{polarity}")
        lines += [_row(argument, coloured) for argument in frame.arguments]
    if not sentence.frames:
        lines.append("  (no predicate)")
    return "\n".join(lines) + "\n\n"
