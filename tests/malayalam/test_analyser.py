import pytest


def analysis(model, word):
    return model.analyse(f"{word} , അല്ലേ")[0][1]


@pytest.mark.parametrize(
    ("word", "root", "vibhakti", "number"),
    [
        ("രാധ", "രാധ", "nirdeshika", "singular"),
        ("രാധയെ", "രാധ", "prathigrahika", "singular"),
        ("രാധയോട്", "രാധ", "samyojika", "singular"),
        ("രാധയ്ക്ക്", "രാധ", "uddeshika", "singular"),
        ("രാധയാൽ", "രാധ", "prayojika", "singular"),
        ("രാധയുടെ", "രാധ", "sambandhika", "singular"),
        ("രാധയിൽ", "രാധ", "adharika", "singular"),
        ("രാമന്", "രാമൻ", "uddeshika", "singular"),
        ("രാമന്\u200d", "രാമൻ", "nirdeshika", "singular"),
        ("രാമനും", "രാമൻ", "nirdeshika", "singular"),
        ("രാമനുമായി", "രാമൻ", "samyojika", "singular"),
        ("മരങ്ങളിൽ", "മരം", "adharika", "plural"),
        ("രാജാക്കന്മാർക്ക്", "രാജാവ്", "uddeshika", "plural"),
        ("വീട്ടിലേക്ക്", "വീട്", "adharika", "singular"),
        ("മുറ്റത്ത്", "മുറ്റം", "adharika", "singular"),
        ("കുട്ടികളേയും", "കുട്ടി", "prathigrahika", "plural"),
        ("വാതിൽ", "വാതിൽ", "nirdeshika", "singular"),
        ("കൽക്കണ്ടത്തിന്റെ", "കൽക്കണ്ടം", "sambandhika", "singular"),  # in no list
    ],
)
def test_nouns(model, word, root, vibhakti, number):
    noun = analysis(model, word)
    assert (noun.pos, noun.root, noun.vibhakti, noun.number, noun.person) == ("NOUN", root, vibhakti, number, 3)


@pytest.mark.parametrize(
    ("word", "features"),
    [
        ("എനിക്ക്", ("ഞാൻ", "dative", 1, "singular", None)),
        ("നിന്നോട്", ("നീ", "sociative", 2, "singular", None)),
        ("അവളെ", ("അവൾ", "accusative", 3, "singular", "feminine")),
        ("നമ്മുടെ", ("നാം", "genitive", 1, "plural", None)),
        ("അതിൽ", ("അത്", "locative", 3, "singular", "neuter")),
    ],
)
def test_pronouns(model, word, features):
    found = analysis(model, word)
    assert (found.root, found.case, found.person, found.number, found.gender) == features


@pytest.mark.parametrize(
    ("word", "features"),
    [
        ("കണ്ടു", ("കാണുക", "past", None, "indicative", False)),
        ("എഴുതുന്നു", ("എഴുതുക", "present", None, "indicative", False)),
        ("വരും", ("വരുക", "future", None, "indicative", False)),
        ("പോകണം", ("പോകുക", None, None, "obligative", False)),
        ("എഴുതിയിട്ടുണ്ട്", ("എഴുതുക", "present", "perfect", "indicative", False)),
        ("ഓടിക്കൊണ്ടിരുന്നു", ("ഓടുക", "past", "progressive", "indicative", False)),
        ("പാടാറുണ്ട്", ("പാടുക", "present", "habitual", "indicative", False)),
        ("കൊല്ലപ്പെട്ടു", ("കൊല്ലുക", "past", None, "indicative", True)),
        ("വരില്ലെന്ന്", ("വരുക", "future", None, "indicative", False)),
        ("ആഘോഷിയ്ക്കപ്പെടുന്നു", ("ആഘോഷിക്കുക", "present", None, "indicative", True)),  # in no list
    ],
)
def test_verbs(model, word, features):
    verb = analysis(model, word)
    assert verb.pos == "VERB"
    assert (verb.root, verb.tense, verb.aspect, verb.mood, verb.passive) == features


@pytest.mark.parametrize(
    ("word", "pieces", "roots"),
    [
        ("പാട്ടുപാടി", ["പാട്ടു", "പാടി"], ["പാട്ട്", "പാടുക"]),
        ("കഥയെഴുതി", ["കഥ", "യെഴുതി"], ["കഥ", "എഴുതുക"]),
        ("പണമുണ്ട്", ["പണമു", "ണ്ട്"], ["പണം", "ഉണ്ട്"]),
        ("പാല്\u200dകുടിച്ചു", ["പാല്\u200d", "കുടിച്ചു"], ["പാൽ", "കുടിക്കുക"]),
        ("ശക്തമാക്കി", ["ശക്തമാക്കി"], ["ശക്തമാക്കുക"]),
    ],
)
def test_sandhi_is_split_between_a_noun_and_its_verb(model, word, pieces, roots):
    words = model.analyse(word)
    assert [piece.text for piece, _ in words] == pieces
    assert [found.root for _, found in words] == roots


def test_the_place_in_the_sentence_tells_a_noun_from_a_verb(model):
    assert [word.pos for word, _ in model.analyse("കത്തി വീണു")] == ["NOUN", "VERB"]
    assert [word.pos for word, _ in model.analyse("വിളക്ക് കത്തി")] == ["NOUN", "VERB"]
