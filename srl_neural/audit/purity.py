"""How well the two words around a word, its frame, predict its tag."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from srl_neural.audit.arrays import joint
from srl_neural.audit.corpus import Corpus
from srl_neural.audit.mapping import TagMapping
from srl_neural.audit.report import PLACE, Record, Report, Table

_TAGSETS = {
    "tagset": "{tagset}",
    "tags": "{tags}",
    "frequent frames": "{frames:,}",
    "majority / tokens": "{majority}/{tokens}",
    "purity": "{purity}",
}
_FRAMES = {"frame": "{left} _ {right}", "count": "{count:,}", "purity": "{purity}", "tags": "{tags}"} | PLACE


def frequent_frames(corpus: Corpus, threshold: float = 0.03) -> tuple[int, list[list[int]]]:
    """The number of tokens that have a frame, and the tokens of each frame that has over `threshold` percent."""
    middle = np.flatnonzero(corpus.sentence[:-2] == corpus.sentence[2:]) + 1
    frame = joint(corpus.words[middle - 1], corpus.words[middle + 1])
    frequent = np.bincount(frame)[frame] > round(len(middle) * threshold / 100, 9)
    frames: dict[int, list[int]] = {}
    for code, token in zip(frame[frequent].tolist(), middle[frequent].tolist(), strict=True):
        frames.setdefault(code, []).append(token)
    return len(middle), sorted(frames.values(), key=len, reverse=True)


def report(
    corpus: Corpus, mappings: Sequence[TagMapping] = (), *, top: int | None = None, threshold: float = 0.03
) -> Report:
    total, frames = frequent_frames(corpus, threshold)
    size = sum(map(len, frames))
    tagsets = [("as tagged", corpus.tag_names)] + [(one.name, one.apply(corpus.tag_names)) for one in mappings]
    summary: list[Record] = []
    tables = []
    for name, names in tagsets:
        counts = [Counter(names[tag] for tag in corpus.tags[tokens].tolist()) for tokens in frames]
        majority = sum(max(count.values()) for count in counts)
        summary.append(
            {"tagset": name, "tags": len(set(names)), "frames": len(frames), "majority": majority, "tokens": size}
            | {"purity": round(majority / size, 4) if size else None}
        )
        records = [
            {"tagset": name, **corpus.around(tokens[0], tokens[0] + 1, 1), "count": len(tokens)}
            | {"purity": round(max(count.values()) / len(tokens), 4), "tags": dict(count.most_common())}
            | corpus.place(tokens[0])
            for tokens, count in zip(frames[:top], counts, strict=False)
        ]
        tables.append(Table(f"Frequent frames ({name})", "frame", _FRAMES, records, len(frames)))
    minimum = total * threshold / 100
    note = f"Of {total:,} frames, a frequent one occurs more than {minimum:g} times ({threshold:g}%)."
    notes = [corpus.summary(), note]
    warnings = [warning for mapping in mappings for warning in mapping.warnings(corpus.tag_names)]
    if any(len(tokens) == 1 for tokens in frames):
        warnings.append("Frames that occur once count as frequent here, and are always pure; raise --threshold.")
    return Report("Purity of frequent frames", notes, [Table("Purity", "tagset", _TAGSETS, summary), *tables], warnings)
