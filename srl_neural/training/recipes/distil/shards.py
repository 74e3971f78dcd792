"""A teacher's labels and vectors as a student's examples, kept on disk in parts so that a killed run resumes."""

import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
import torch
from numpy.typing import NDArray
from torch import Tensor

from srl_neural.core.files import replacing
from srl_neural.core.sentence import Sentence
from srl_neural.models.nn.crf import marginals
from srl_neural.models.nn.devices import mixed_precision
from srl_neural.models.text.model import TextModel
from srl_neural.models.text.segmentation import analyse
from srl_neural.training.recipes.text.examples import Example, Target, bare_example, phrase_targets

_PARSED_EVERY = 3  # batches; the parser is the dearest head to train, and needs the least text


class Teacher:
    def __init__(self, model: TextModel, sample: Sequence[Sentence], size: int) -> None:
        """The student learns the first `size` principal components of the encoder's vectors of `sample`."""
        self.model = model
        with torch.inference_mode(), mixed_precision(model.device, model.dtype):
            vectors = torch.cat([analysis.tokens for analysis in analyse(model.network, sample)]).float()
        deviation, self.mean = torch.std_mean(vectors, 0)
        variances, axes = torch.linalg.eigh(torch.cov(((vectors - self.mean) / deviation).T))
        variances, axes = variances.flip(0)[:size].clamp(min=1e-6), axes.flip(1)[:, :size]
        # Half-whitened: the first components matter most, but must not drown the rest.
        self.axes = axes / deviation[:, None] * variances**-0.25 / variances.sqrt().mean().sqrt()

    def _project(self, vectors: Tensor) -> NDArray[np.float16]:
        return np.asarray(((vectors.float() - self.mean) @ self.axes).half().cpu())

    def examples(self, sentences: Sequence[Sentence]) -> list[Example]:
        """The words, trees and predicates that a sentence has are kept; the teacher gives the rest."""
        model, examples = self.model, []
        with torch.inference_mode(), mixed_precision(model.device, model.dtype):
            for number, analysis in enumerate(analyse(model.network, sentences)):
                parsed = analysis.sentences if number % _PARSED_EVERY else model.parse(analysis, analysis.sentences)
                batch = [bare_example(replace(sentence, predicates_given=True)) for sentence in parsed]
                vectors = np.split(self._project(analysis.tokens), analysis.word_edges[analysis.word_starts[1:-1]])
                for example, sentence, own in zip(batch, parsed, vectors, strict=True):
                    example.vectors = own
                    example.phrases = sentence.tree and phrase_targets(sentence.tree, model.network.parser.ids)
                for owners, views, scores in model.role_scores(analysis, range(len(batch))):
                    tables = marginals(scores).half().cpu().numpy()
                    for (i, k), length, table in zip(owners, views.high - views.low, tables, strict=True):
                        batch[i].roles.append(Target(*analysis.predicates[i][k], table[:length]))
                # An address that is found only once its word stands alone has other tokens than the teacher saw.
                examples += [e for e, own in zip(batch, vectors, strict=True) if len(e.tokens) == len(own)]
        return examples


def save_examples(examples: Sequence[Example], path: Path) -> None:
    outline = [(e.tokens, e.phrases is not None, [(first, last) for first, last, _ in e.roles]) for e in examples]
    fields: dict[str, list[Any]] = {
        name: [getattr(example, name) for example in examples]
        for name in ("firsts", "tags", "predicate_tags", "vectors")
    }
    fields["phrases"] = [example.phrases.T for example in examples if example.phrases is not None]
    fields["roles"] = [table for example in examples for _, _, table in example.roles]
    arrays = {name: np.ascontiguousarray(np.concatenate(parts)) for name, parts in fields.items() if parts}
    arrays |= {f"{name}.ends": np.cumsum([len(part) for part in parts]) for name, parts in fields.items() if parts}
    with replacing(path) as scratch:
        safetensors.numpy.save_file(
            arrays | {"outline": np.frombuffer(json.dumps(outline).encode(), np.uint8)}, scratch
        )


def load_examples(path: Path) -> list[Example]:
    arrays = safetensors.numpy.load_file(path)
    firsts, tags, marks, vectors, phrases, roles = (
        iter(np.split(arrays[name], arrays[f"{name}.ends"]) if name in arrays else [])
        for name in ("firsts", "tags", "predicate_tags", "vectors", "phrases", "roles")
    )
    return [
        Example(
            tokens,
            next(firsts),
            next(tags),
            np.ones(len(tokens), np.float32),
            next(marks),
            next(phrases).T if parsed else None,
            [Target(first, last, table) for (first, last), table in zip(spans, islice(roles, len(spans)), strict=True)],
            vectors=next(vectors),
        )
        for tokens, parsed, spans in json.loads(arrays["outline"].tobytes())
    ]
