from srl_neural.core.sentence import Argument, Frame, Sentence, Span
from srl_neural.experiments.malayalam import head_counts


def test_an_argument_is_correct_if_it_covers_the_head_word():
    def sentence(*arguments):
        return Sentence("a b c d e v", frames=(Frame(Span("v", 10, 11), tuple(Argument(*a) for a in arguments)),))

    gold = sentence(("Agent", "b", 2, 3), ("Patient", "c", 4, 5))
    predicted = sentence(("Agent", "a b", 0, 3), ("Agent", "c", 4, 5), ("Time", "d", 6, 7), ("Patient", "e", 8, 9))
    assert list(head_counts(gold, predicted, {"Agent", "Patient"}, [Span("e", 8, 9)])) == [(1, 2, 2)]
