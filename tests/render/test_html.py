from srl_neural import Argument, Frame, Sentence, Span
from srl_neural.render.html import fragment


def test_a_frame_shows_whole_words_its_negation_and_any_spelling_of_a_role():
    frame = Frame(Span("ില്ല", 5, 9), (Argument("ARG1", "മക്കള", 0, 5, root="മക്കൾ"),), negated=True, root="ഇല്ല")
    page = fragment([Sentence("മക്കളില്ല", frames=(frame,))])
    assert 'srl-green">മക്കൾ<' in page
    assert ">ഇല്ല<small><b>predicate, negated" in page
