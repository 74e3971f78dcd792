import random
from dataclasses import replace

import numpy as np
import pytest

import srl_neural
from srl_neural.core.iob import to_ranges
from srl_neural.core.normalise import bare_letters
from srl_neural.corpora import open_text
from srl_neural.training.recipes.text.examples import gold_example
from srl_neural.training.recipes.text.noise import Noise, as_typed
from srl_neural.training.recipes.text.recipe import with_words

LAYOUT = Noise(no_accents=0.3, some_accents=0.3, lower_case=0.3, no_punctuation=0.4, run_together=0.4)


@pytest.fixture(scope="module")
def gold():
    model = srl_neural.load(device="cpu").model
    return [gold_example(s, model.network) for s in with_words(open_text.load("check"), model)], model.network.roles


def propositions(examples, roles):
    """Each predicate and argument by its bare lower-case letters, which no change of layout or accents touches."""
    names = ["O", *(f"{prefix}-{role}" for prefix in "BI" for role in roles)]
    found = []
    for example in examples:
        edges = [*example.firsts, len(example.tokens)]

        def letters(first, last, example=example, edges=edges):
            tokens = example.tokens[edges[first] : edges[last]]
            return bare_letters("".join(token for token in tokens if token.isalpha() and len(token) > 2)).lower()

        for first, last, tags in example.roles:
            assert len(tags) == len(example.firsts)
            assert example.predicate_tags[first] == 1
            tags = [names[tag] for tag in (tags if tags.ndim == 1 else tags.argmax(1))]
            assert all(tag[0] != "I" or before[2:] == tag[2:] for before, tag in zip(["O", *tags], tags, strict=False))
            found.append((letters(first, last), [(role, letters(a, b)) for role, a, b in to_ranges(tags)]))
    return sorted(found)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("soft", [False, True])
def test_labels_stay_on_their_syllables(gold, seed, soft):
    examples, roles = gold
    if soft:
        examples = [replace(e, roles=[t.as_probabilities(len(roles)) for t in e.roles]) for e in examples]
    typed = as_typed(examples, LAYOUT.model_copy(update={"markup": 0.5}), len(roles), random.Random(seed))
    assert len(typed) < len(examples)
    assert propositions(typed, roles) == propositions(examples, roles)
    assert all(len(e.start_weights) == len(e.tokens) and len(e.tags) == len(e.firsts) for e in typed)
    assert all(np.allclose(t.tags.sum(1), 1) for e in typed for t in e.roles if soft)


def test_teen_spelling_changes_tokens_in_place(gold):
    examples, roles = gold
    typed = as_typed(examples, Noise(teen_spelling=1), len(roles), random.Random(0))
    assert sorted(len(e.tokens) for e in typed) == sorted(len(e.tokens) for e in examples)
    assert sum(e.tokens.count("không") for e in typed) < 0.7 * sum(e.tokens.count("không") for e in examples)
    assert all(all(e.tokens) for e in typed)


def test_without_noise_nothing_changes(gold):
    examples, roles = gold
    typed = as_typed(examples, Noise(), len(roles), random.Random(0))
    assert sorted(e.tokens for e in typed) == sorted(e.tokens for e in examples)
