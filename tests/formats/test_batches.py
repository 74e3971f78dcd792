from threading import Event

import pytest

from srl_neural.core.errors import InputError
from srl_neural.core.sentence import Sentence
from srl_neural.formats.batches import MAX_CHARACTERS, MAX_SENTENCES, batches, streamed


@pytest.mark.parametrize("live", [False, True])
def test_everything_before_an_error_comes_in_order(live):
    def source():
        yield from (Sentence(str(number)) for number in range(1200))
        raise InputError("file", 1201, "bad")

    seen = []
    with pytest.raises(InputError):
        for batch in batches(source(), live=live):
            assert 0 < len(batch) <= MAX_SENTENCES
            seen += batch
    assert [int(sentence.text) for sentence in seen] == list(range(1200))


def test_long_sentences_make_small_batches():
    assert [len(batch) for batch in batches([Sentence("a" * (MAX_CHARACTERS // 2 + 1))] * 5)] == [2, 2, 1]


def test_a_pause_ends_a_batch():
    resume = Event()

    def source():
        yield Sentence("first")
        resume.wait(10)
        yield Sentence("second")

    stream = batches(source(), live=True)
    assert next(stream) == [Sentence("first")]
    resume.set()
    assert list(stream) == [[Sentence("second")]]


def test_a_sentence_that_the_labeller_refuses_loses_none_before_it():
    def work(batch):
        if Sentence("bad") in batch:
            raise InputError("file", None, "too long")
        return batch

    results = streamed(map(Sentence, ["good", "bad", "late"]), work, lambda: None)
    assert next(results) == Sentence("good")
    with pytest.raises(InputError):
        next(results)
