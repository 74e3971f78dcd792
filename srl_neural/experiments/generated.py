"""A corpus and an encoder made from nothing, for checks that have no network and no corpora."""

import random
from dataclasses import replace
from pathlib import Path

from srl_neural.core.sentence import Argument, Frame, Sentence
from srl_neural.formats.trees import parse

_NAMES = ["Nam", "Lan", "Huy", "Mai", "Minh", "Thu"]
_VERBS = ["mua", "bán", "sửa", "tìm", "mang", "rửa"]
_THINGS = ["xe", "máy_tính", "bàn", "ghế", "điện_thoại", "tủ"]
_TIMES = ["hôm_qua", "sáng_nay", "chiều_nay"]
_PLACES = ["chợ", "nhà", "cửa_hàng"]


def _clause(rng: random.Random) -> tuple[str, list[tuple[str, int]]]:
    """A bracketed clause, and the role and the number of words of each of its phrases."""
    timed, placed = rng.random() < 0.5, rng.random() < 0.5
    time = f"(NP-TMP (N-H {rng.choice(_TIMES)}))" * timed
    place = f"(PP-LOC (E-H ở) (NP (N-H {rng.choice(_PLACES)})))" * placed
    action = f"(V-H {rng.choice(_VERBS)}) (NP-DOB (L các) (N-H {rng.choice(_THINGS)}))"
    phrases = [("ArgM-TMP", 1)] * timed + [("Arg0", 1), ("V", 1), ("Arg1", 2)] + [("ArgM-LOC", 2)] * placed
    return f"(S {time} (NP-SUB (Np-H {rng.choice(_NAMES)})) (VP {action} {place}))", phrases


def generated_corpus(count: int, seed: int, most_clauses: int = 4) -> list[Sentence]:
    """Sentences with trees and roles, from a grammar that any working model learns."""
    rng, corpus = random.Random(seed), []
    for _ in range(count):
        clauses = [_clause(rng) for _ in range(rng.randint(1, most_clauses))]
        sentence = Sentence.from_tree(parse(f"(S {' (C và) '.join(text for text, _ in clauses)} (. .))"))
        frames, word = [], 0
        for _, phrases in clauses:
            spans = {}
            for role, length in phrases:
                spans[role] = sentence.span(word, word + length)
                word += length
            frames.append(Frame(spans.pop("V"), tuple(Argument(role, *span) for role, span in spans.items())))
            word += 1  # the conjunction
        corpus.append(replace(sentence, frames=tuple(frames), predicates_given=True))
    return corpus


def save_random_encoder(folder: Path, size: int, layers: int) -> None:
    """An untrained BERT that knows the syllables of `generated_corpus`."""
    import transformers

    syllables = {part.lower() for word in _NAMES + _VERBS + _THINGS + _TIMES + _PLACES for part in word.split("_")}
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "ở", "các", "và", ".", *sorted(syllables)]
    vocabulary = {piece: index for index, piece in enumerate(pieces)}
    transformers.BertTokenizer(vocab=vocabulary, strip_accents=False).save_pretrained(folder)
    config = transformers.BertConfig(
        vocab_size=len(pieces),
        hidden_size=size,
        num_hidden_layers=layers,
        num_attention_heads=max(size // 64, 1),
        intermediate_size=4 * size,
    )
    transformers.BertModel(config).save_pretrained(folder)
