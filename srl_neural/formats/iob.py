"""IOB2 tags, with a block for each frame: the word, its tag as a part of the predicate, and its role's tag."""

from srl_neural.core.iob import Range, overlap, to_tags
from srl_neural.core.roles import column_role, standard_role
from srl_neural.core.sentence import Frame, Sentence
from srl_neural.formats.conll import unwritable
from srl_neural.formats.words import joined


def _block(sentence: Sentence, words: list[str], frame: Frame | None) -> str:
    verb: list[Range] = []
    roles: list[Range] = []
    if frame:
        verb.append(("V", *sentence.word_range(frame.predicate)))
        for argument in frame.arguments:
            role = column_role(standard_role(argument.role), "Arg")
            (verb if role == "C-V" else roles).append((role, *sentence.word_range(argument)))
    if overlap(roles):
        raise unwritable("IOB", sentence, "arguments that overlap")
    rows = zip(words, to_tags(verb, len(words)), to_tags(roles, len(words)), strict=True)
    return "\n".join(map("\t".join, rows)) + "\n\n"


def dumps(sentence: Sentence) -> str:
    """A sentence with no frame gets one block of `O`."""
    words = [joined(word.text) for word in sentence.words] or ["_"]
    return "".join([_block(sentence, words, frame) for frame in sentence.frames or [None]])
