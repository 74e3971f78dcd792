"""Train a model of raw text on gold labels, from a pretrained encoder or from another text model."""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Literal

from pydantic import Field

from srl_neural.core.errors import SrlError
from srl_neural.core.labels import WORD_TAGS
from srl_neural.core.sentence import Sentence, Word
from srl_neural.core.tokens import tokenise
from srl_neural.corpora.text_corpus import text_corpus
from srl_neural.models.text.model import TextModel
from srl_neural.models.text.network import HeadSettings, TextNetwork
from srl_neural.models.text.segmentation import Segmenter
from srl_neural.models.text.tokeniser import Tokeniser
from srl_neural.training.loop import Schedule
from srl_neural.training.processes import seeded
from srl_neural.training.recipes.base import Recipe, Run
from srl_neural.training.recipes.gold_tags import role_names
from srl_neural.training.recipes.text import fine_tuning
from srl_neural.training.recipes.text.examples import Example, gold_example, guessed_example, phrase_labels
from srl_neural.training.recipes.text.fitting import fit_text_model
from srl_neural.training.recipes.text.noise import Noise
from srl_neural.training.recipes.text.objective import TextObjective
from srl_neural.training.validation import hold_out
from srl_neural.training.warm_start import EncoderSettings, text_model, with_trees


def with_words(sentences: Sequence[Sentence], model: TextModel) -> list[Sentence]:
    """Give the model's words, cut to fit the gold frames, to the sentences that have none. Empty ones are dropped."""
    results, bare = list(sentences), [index for index, sentence in enumerate(sentences) if not sentence.words]
    with model.inference():
        for found in Segmenter(model.network, fit_gold_arguments=True)([sentences[index] for index in bare]):
            for place, sentence in zip(found.indices, found.sentences, strict=True):
                results[bare[place]] = replace(sentences[bare[place]], words=sentence.words)
    return [sentence for sentence in results if sentence.words]


def _with_tokens_as_words(sentences: Sequence[Sentence]) -> list[Sentence]:
    """In another language, a sentence without words is cut at its spaces and punctuation."""
    filled = (s if s.words else replace(s, words=tuple(map(Word, *tokenise(s.text)))) for s in sentences)
    return [sentence for sentence in filled if sentence.words]


class TextRecipe(Recipe):
    kind: Literal["text"] = "text"
    encoder: EncoderSettings = EncoderSettings()  # if it names a text model, that model's heads are kept too
    heads: HeadSettings = HeadSettings()
    noise: Noise = Noise()
    training: Schedule = Schedule()
    tree_share: float = Field(default=0.4, ge=0, le=1)  # of the trees without roles, the share in each epoch
    held_out: float = Field(default=0.08, ge=0, lt=1)  # of a user's corpus, the share that stops training early

    def fit(self, sentences: Sequence[Sentence] | None, run: Run) -> TextModel:
        start = text_model(run.start_from) if run.start_from else self.encoder.own_model()
        language = self.language_of(sentences)
        vietnamese = language == "vi"
        if start and (start.language == "vi") != vietnamese:
            raise SrlError(
                f"the corpus is {'' if vietnamese else 'not '}Vietnamese, unlike the model to start from; "
                "train from a Hugging Face encoder, or name the corpus's language with --set language=CODE"
            )
        guessed: list[Sentence] = []
        unlabelled: list[Sentence] = []
        if sentences is None:
            labelled, unlabelled, dev, _, kinds = text_corpus(run.fold)
            guessed = with_words(list(chain.from_iterable(kinds.values())), start or text_model())
        else:
            completed = self._completed(sentences, start) if vietnamese else _with_tokens_as_words(sentences)
            labelled, dev = (completed, []) if run.dev else hold_out(completed, self.held_out)
        dev = list(run.dev or dev)
        roles = role_names([*labelled, *guessed])
        if not roles:
            raise SrlError("nothing to learn: no predicate of the training data has an argument")
        if start and sentences is not None:
            return fine_tuning.fine_tune(start, labelled, dev, self.training, self.noise, run, seed=self.seed)

        with seeded(self.seed):
            if start:
                network = fine_tuning.with_roles(start.network, roles)
            else:
                network = self._network(roles, [*labelled, *unlabelled], language)
            objective = TextObjective(network)
        always = [gold_example(s, network) for s in labelled] + [guessed_example(s, network) for s in guessed]
        sometimes = [gold_example(sentence, network) for sentence in unlabelled]
        random.Random(self.seed).shuffle(sometimes)
        share = round(self.tree_share * len(sometimes))

        def examples(epoch: int) -> list[Example]:
            return always + [sometimes[(epoch * share + k) % len(sometimes)] for k in range(share)]

        return fit_text_model(objective, examples, dev, self.training, self.noise, run, name="text", seed=self.seed)

    @staticmethod
    def _completed(sentences: Sequence[Sentence], start: TextModel | None) -> list[Sentence]:
        """Fill in the words, POS and trees that a corpus lacks, so that no head goes untrained or forgets its job."""
        if all(sentence.tree and sentence.words for sentence in sentences):
            return list(sentences)
        model = start or text_model()
        return with_trees(with_words(sentences, model), model)

    def _network(self, roles: list[str], corpus: Sequence[Sentence], language: str) -> TextNetwork:
        if language == "vi":
            tags, tokeniser = list(WORD_TAGS), Tokeniser()
        else:
            tags = sorted({word.pos for sentence in corpus for word in sentence.words if word.pos})
            tokeniser = Tokeniser.for_corpus(language, corpus)
        return TextNetwork(self.encoder.build(language), roles, phrase_labels(corpus), self.heads, tags, tokeniser)
