"""A teacher's labels and vectors as a student's examples, kept on disk in shards so that none is made twice."""

import hashlib
import json
from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
import torch
from numpy.typing import NDArray

from srl_neural.core.files import replacing
from srl_neural.core.sentence import Sentence
from srl_neural.models.text.model import TextModel
from srl_neural.models.text.segmentation import Segmenter
from srl_neural.training.recipes.text.examples import Example, Target
from srl_neural.training.recipes.text.teacher import teacher_examples


class Projection:
    """The teacher's token vectors reduced to their first principal components, which the student learns to predict."""

    def __init__(self, model: TextModel, sample: Sequence[Sentence], size: int, path: Path) -> None:
        """The components are kept in `path`, since another machine might find them with other signs."""
        if not path.exists():
            with model.inference():
                batches = Segmenter(model.network, keep_token_vectors=True)(sample)
                vectors = torch.cat([batch.token_vectors for batch in batches]).float().cpu()
            deviation, mean = torch.std_mean(vectors, 0)
            variances, axes = torch.linalg.eigh(torch.cov(((vectors - mean) / deviation).T))
            variances, axes = variances.flip(0)[:size].clamp(min=1e-6), axes.flip(1)[:, :size]
            # Half-whitened: the first components matter most, but must not drown the rest.
            axes = axes / deviation[:, None] * variances**-0.25 / variances.sqrt().mean().sqrt()
            with replacing(path) as scratch:
                safetensors.numpy.save_file({"mean": mean.numpy(), "axes": axes.contiguous().numpy()}, scratch)
        self._arrays = {name: torch.from_numpy(a) for name, a in safetensors.numpy.load_file(path).items()}

    def __call__(self, vectors: torch.Tensor) -> NDArray[np.float16]:
        return ((vectors.float().cpu() - self._arrays["mean"]) @ self._arrays["axes"]).half().numpy()


class Shards:
    """The folder of one teacher's shards. Each file is named by a hash of its sentences."""

    def __init__(self, folder: Path, teacher: TextModel, sample: Sequence[Sentence], size: int) -> None:
        self.folder, self.teacher, self.sample, self.size = folder, teacher, sample, size

    @cached_property
    def _projection(self) -> Projection:
        return Projection(self.teacher, self.sample, self.size, self.folder / "projection.safetensors")

    def examples(self, sentences: Sequence[Sentence]) -> list[Example]:
        frames = [[(f.predicate, [a[:4] for a in f.arguments]) for f in s.frames] for s in sentences]
        content = json.dumps([[sentence.text for sentence in sentences], frames])
        path = self.folder / f"{hashlib.sha256(content.encode()).hexdigest()[:16]}.safetensors"
        if not path.exists():
            _save(teacher_examples(self.teacher, sentences, self._projection), path)
        return _load(path)


_PER_SENTENCE = ("firsts", "tags", "predicate_tags", "vectors")


def _save(examples: Sequence[Example], path: Path) -> None:
    outline = [(e.tokens, e.phrases is not None, [(first, last) for first, last, _ in e.roles]) for e in examples]
    fields: dict[str, list[Any]] = {name: [getattr(example, name) for example in examples] for name in _PER_SENTENCE}
    fields["phrases"] = [example.phrases.T for example in examples if example.phrases is not None]
    fields["roles"] = [table for example in examples for _, _, table in example.roles]
    arrays = {name: np.ascontiguousarray(np.concatenate(parts)) for name, parts in fields.items() if parts}
    arrays |= {f"{name}.ends": np.cumsum([len(part) for part in parts]) for name, parts in fields.items() if parts}
    arrays["outline"] = np.frombuffer(json.dumps(outline).encode(), np.uint8)
    with replacing(path) as scratch:
        safetensors.numpy.save_file(arrays, scratch)


def _load(path: Path) -> list[Example]:
    arrays = safetensors.numpy.load_file(path)
    firsts, tags, predicate_tags, vectors, phrases, roles = (
        iter(np.split(arrays[name], arrays[f"{name}.ends"]) if name in arrays else [])
        for name in (*_PER_SENTENCE, "phrases", "roles")
    )
    return [
        Example(
            tokens,
            next(firsts),
            next(tags),
            np.ones(len(tokens), np.float32),
            next(predicate_tags),
            next(phrases).T if parsed else None,
            [Target(first, last, table) for (first, last), table in zip(spans, islice(roles, len(spans)), strict=True)],
            vectors=next(vectors),
        )
        for tokens, parsed, spans in json.loads(arrays["outline"].tobytes())
    ]
