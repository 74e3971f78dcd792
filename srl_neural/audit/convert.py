"""What a mapping loses: the words whose different tags it merges, so that their uses can no longer be told apart."""

from collections.abc import Sequence

import numpy as np

from srl_neural.audit.arrays import Codes
from srl_neural.audit.corpus import Corpus
from srl_neural.audit.mapping import TagMapping
from srl_neural.audit.report import PLACE, Record, Report, Table

_LOSS = {
    "word types lost": "{lost_types:,} of {types:,} ({type_share:.1%})",
    "tokens lost": "{lost_tokens:,} of {tokens:,} ({token_share:.1%})",
}
_MAPPINGS = {"mapping": "{mapping}", "tags": "{tags_before} → {tags_after}"} | _LOSS
_TAGS = {"mapping": "{mapping}", "tag": "{tag}", "merged from": "{merged}"} | _LOSS
_WORDS = {"word": "{text}", "tag": "{tag}", "merged from": "{merged}", "tokens": "{tokens:,}"} | PLACE


def _loss(lost_types: int, types: int, lost_tokens: int, tokens: int) -> Record:
    by_type = {"lost_types": lost_types, "types": types, "type_share": round(lost_types / types, 4)}
    return by_type | {"lost_tokens": lost_tokens, "tokens": tokens, "token_share": round(lost_tokens / tokens, 4)}


def _first_uses(corpus: Corpus) -> dict[tuple[int, int], int]:
    pairs, tokens = np.unique(corpus.words * len(corpus.tag_names) + corpus.tags, return_index=True)
    return {
        divmod(pair, len(corpus.tag_names)): token for pair, token in zip(pairs.tolist(), tokens.tolist(), strict=True)
    }


def _losses(corpus: Corpus, counts: Codes, mapping: TagMapping) -> tuple[Record, list[Record], list[Record]]:
    """The loss in all, by merged tag, and by word. A word's place is the first use of its rarest merged tag."""
    sources: dict[str, list[int]] = {}
    for tag, target in enumerate(mapping.apply(corpus.tag_names)):
        sources.setdefault(target, []).append(tag)
    first_use = _first_uses(corpus)
    tags: list[Record] = []
    words: list[Record] = []
    lost_anywhere = np.zeros(len(counts), bool)
    for target, merged in sorted(sources.items()):
        if len(merged) == 1:
            continue
        part = counts[:, merged]
        variety = np.count_nonzero(part, axis=1)
        lost = np.flatnonzero(variety > 1)
        lost_anywhere[lost] = True
        shared = {"mapping": mapping.name, "tag": target}
        loss = _loss(len(lost), int(np.count_nonzero(variety)), int(part[lost].sum()), int(part.sum()))
        tags.append(shared | {"merged": sorted(corpus.tag_names[tag] for tag in merged)} | loss)
        for word in lost.tolist():
            uses = sorted(((int(counts[word, tag]), tag) for tag in merged if counts[word, tag]), reverse=True)
            token = first_use[word, uses[-1][1]]
            named = {corpus.tag_names[tag]: count for count, tag in uses}
            details = {"text": corpus.texts[token], "merged": named, "tokens": sum(named.values())}
            words.append(shared | details | corpus.place(token))
    loss = _loss(int(lost_anywhere.sum()), len(counts), sum(tag["lost_tokens"] for tag in tags), len(corpus))
    total = {"mapping": mapping.name, "tags_before": len(corpus.tag_names), "tags_after": len(sources)} | loss
    return total, tags, sorted(words, key=lambda word: -word["tokens"])


def report(corpus: Corpus, mappings: Sequence[TagMapping], *, top: int | None = None) -> Report:
    counts = corpus.tag_counts()
    losses = [_losses(corpus, counts, mapping) for mapping in mappings]
    tables = [
        Table("Loss by mapping", "mapping", _MAPPINGS, [total for total, _, _ in losses]),
        Table("Loss by merged tag", "tag", _TAGS, [tag for _, tags, _ in losses for tag in tags]),
    ]
    for total, _, words in losses:
        tables.append(
            Table(f"Words that lose a distinction ({total['mapping']})", "word", _WORDS, words[:top], len(words))
        )
    warnings = [warning for mapping in mappings for warning in mapping.warnings(corpus.tag_names)]
    return Report("What a tag mapping loses", [corpus.summary()], tables, warnings)
