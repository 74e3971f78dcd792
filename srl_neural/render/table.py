"""Frames for a terminal. The text comes last on each line, so no script needs its width measured."""

from srl_neural.core.sentence import Argument, Sentence
from srl_neural.formats.words import joined
from srl_neural.render.colours import ANSI, PREDICATE, colour
from srl_neural.render.terminal import printable

_BOLD, _DIM, _RESET = "\x1b[1m", "\x1b[2m", "\x1b[0m"


def _row(argument: Argument, coloured: bool) -> str:
    role, text = printable(argument.role), printable(argument.text)
    score = printable(argument.source or "") if argument.score is None else f"{argument.score:.2f}"
    if not coloured:
        return f"    {role:<11} {score:<4}  {text}"
    paint = f"\x1b[{ANSI[colour(argument.role)]}m"
    return f"    {paint}{role:<11}{_RESET} {_DIM}{score:<4}{_RESET}  {paint}{text}{_RESET}"


def dumps(sentence: Sentence, *, coloured: bool = False, words: bool = False, tree: bool = False) -> str:
    bold, verb, reset = (_BOLD, f"\x1b[1;{ANSI[PREDICATE]}m", _RESET) if coloured else ("", "", "")
    lines = [f"{bold}{printable(sentence.text)}{reset}"]
    if words:
        lines.append(printable(" ".join([f"{joined(word.text)}/{word.pos or '_'}" for word in sentence.words])))
    if tree and sentence.tree:
        lines.append(printable(str(sentence.tree)))
    for frame in sentence.frames:
        lines.append(f"  {verb}{printable(frame.predicate.text)}{reset}")
        lines += [_row(argument, coloured) for argument in frame.arguments]
    if not sentence.frames:
        lines.append("  (no predicate)")
    return "\n".join(lines) + "\n\n"
