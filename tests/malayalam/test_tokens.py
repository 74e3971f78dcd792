import pytest

from srl_neural.core.errors import SrlError
from srl_neural.malayalam import split_sentences
from srl_neural.malayalam.tokens import tokenise


@pytest.mark.parametrize(
    "sentences",
    [
        ["അവൻ വന്നു.", "അവൾ പോയോ?", "ഇല്ല!"],
        ["എം. ടി. വാസുദേവൻ നായർ കഥ എഴുതി.", "ഡോ. രവി അത് വായിച്ചു."],
        ["കെ.ആര്\u200d. മീര 2.5 കി.മീ. നടന്നു.", "മഴ പെയ്തു."],
        ["നീ വരുമോ? എന്ന് അവൻ ചോദിച്ചു.", "എന്നാൽ അവൾ വന്നില്ല."],
    ],
)
@pytest.mark.parametrize("gap", [" ", "\r\n", "\n\n"])
def test_sentences_keep_their_characters_and_offsets(sentences, gap):
    text = gap.join(sentences)
    found = list(split_sentences(text))
    assert [sentence.text for sentence in found] == sentences
    assert all(text.startswith(sentence.text, sentence.offset) for sentence in found)


def test_numerals_and_initials_keep_their_suffixes():
    tokens = tokenise("1964-ൽ എ.കെ.ഗോപാലൻ, 10 ന് (1,500.5) വന്നു...")
    assert [token.text for token in tokens] == ["1964-ൽ", "എ.കെ.ഗോപാലൻ", ",", "10 ന്", "(", "1,500.5", ")", "വന്നു", "..."]


def test_an_endless_sentence_is_refused():
    with pytest.raises(SrlError, match="limit"):
        tokenise("ആ " * 100_001)


def test_no_word_starts_with_a_vowel_sign():
    assert [token.text for token in tokenise("19 –ാം നൂറ്റാണ്ട് (भारत)")] == ["19 –ാം", "നൂറ്റാണ്ട്", "(", "भारत", ")"]
