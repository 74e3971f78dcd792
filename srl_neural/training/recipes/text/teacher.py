"""A trained text model as a teacher: its labels and probabilities as training examples."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
import torch
from numpy.typing import NDArray

from srl_neural.core.iob import to_ranges
from srl_neural.core.sentence import Argument, Frame, Sentence
from srl_neural.models.nn.crf import marginals
from srl_neural.models.nn.tagger import REACH
from srl_neural.models.text.model import TextModel
from srl_neural.models.text.network import TextNetwork
from srl_neural.models.text.roles import owners, role_scores
from srl_neural.models.text.segmentation import Segmentation, Segmenter
from srl_neural.models.viterbi import viterbi
from srl_neural.training.recipes.text.examples import Example, Target, bare_example, gold_targets, phrase_targets

_PARSED_EVERY = 3  # batches; the parser is the dearest head to train, and needs the least text


def _soft_targets(model: TextModel, segmentation: Segmentation, unlabelled: Sequence[int]) -> list[list[Target]]:
    """For each sentence, the probability of each tag at each word, for each predicate."""
    targets: list[list[Target]] = [[] for _ in segmentation.sentences]
    longest = max(len(sentence.words) for sentence in segmentation.sentences)
    for batch, _, scores in role_scores(model.network, segmentation, owners(segmentation, unlabelled), longest + REACH):
        for (i, k), table in zip(batch, marginals(scores).half().cpu().numpy(), strict=True):
            targets[i].append(Target(*segmentation.predicates[i][k], table[: len(segmentation.sentences[i].words)]))
    return targets


def teacher_examples(
    model: TextModel,
    sentences: Sequence[Sentence],
    project: Callable[[torch.Tensor], NDArray[np.float16]] | None = None,
) -> list[Example]:
    """The words, trees and frames that a sentence has are kept; the teacher gives the rest.

    With `project`, the examples also have the teacher's token vectors.
    """
    network, examples = model.network, []
    segmenter = Segmenter(network, keep_token_vectors=bool(project), fit_gold_arguments=True)
    with model.inference():
        for number, found in enumerate(segmenter(sentences)):
            given = [sentences[index] for index in found.indices]
            parsed = found.sentences if number % _PARSED_EVERY else model.parse(found, found.sentences)
            soft = _soft_targets(model, found, [i for i, sentence in enumerate(given) if not sentence.predicates_given])
            vectors = project(found.token_vectors) if project else None
            for i, (low, high) in enumerate(pairwise(found.word_starts.tolist())):
                sentence, edges = replace(parsed[i], predicates_given=True), found.word_edges[low : high + 1]
                example = bare_example(sentence, found.tokens[i], edges[:-1] - edges[0], network)
                example.phrases = sentence.tree and phrase_targets(sentence.tree, network.parser.ids)
                example.vectors = None if vectors is None else vectors[edges[0] : edges[-1]]
                gold = gold_targets(replace(sentence, frames=given[i].frames), network.roles)
                example.roles = soft[i] + [target.as_probabilities(len(network.roles)) for target in gold]
                examples.append(example)
    return examples


def taught_frames(sentence: Sentence, example: Example, network: TextNetwork) -> tuple[Frame, ...]:
    """The likeliest frames under the teacher's probabilities in `example`, which has the words of `sentence`."""
    names = np.array(["O", *(f"{prefix}-{role}" for prefix in "BI" for role in network.roles)])
    frames = []
    for first, last, table in example.roles:
        path = viterbi(np.log(table.astype(np.float32) + 1e-6)[None])[0]
        arguments = (Argument(role, *sentence.span(a, b)) for role, a, b in to_ranges(names[path].tolist()))
        frames.append(Frame(sentence.span(first, last), tuple(arguments)))
    return tuple(frames)
