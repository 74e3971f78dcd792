"""Measure the Malayalam labeller. Times are CPU seconds, so run it on one thread.

python scripts/benchmark_malayalam.py --gold dev.jsonl --timing timing.txt --columns examples/malayalam-roles.txt

The gold file marks head words, and may list "unscored" words. An argument is right when it has the role and covers
the head. Roles that the gold never uses are not counted, nor are the arguments of predicates that it lacks.
"""

import argparse
import json
import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

import srl_neural
from srl_neural.core.files import read_lines
from srl_neural.core.iob import to_ranges
from srl_neural.core.sentence import AnySpan, Sentence
from srl_neural.formats.jsonl import from_record
from srl_neural.malayalam import KarakaModel, load_model, role_columns
from srl_neural.malayalam.karaka import ROLES, assign_roles
from srl_neural.malayalam.phrases import Phrase, chunk
from srl_neural.malayalam.tagger import tag


def touches(a: AnySpan, start: int, end: int) -> bool:
    return a.start < end and start < a.end


def head_counts(model: KarakaModel, record: dict[str, Any], roles: set[str]) -> tuple[int, int, int]:
    """The right, found and wanted arguments of one sentence, from its raw text."""
    frames = list(model.label([Sentence(record["text"])])[0].frames)
    right = found = wanted = 0
    for gold in from_record(record).frames:
        wanted += len(gold.arguments)
        twin = next((frame for frame in frames if touches(frame.predicate, *gold.predicate[1:])), None)
        if twin is None:
            continue
        frames.remove(twin)
        left = [argument for argument in twin.arguments if argument.role in roles]
        for head in gold.arguments:
            if hit := next((a for a in left if a.role == head.role and touches(a, head.start, head.end)), None):
                left.remove(hit)
                right, found = right + 1, found + 1
        unscored = record.get("unscored", [])
        found += sum(not any(touches(a, word["start"], word["end"]) for word in unscored) for a in left)
    return right, found, wanted


def right_when_given(model: KarakaModel, gold: Sentence) -> int:
    """How many gold heads get their role when the rules are told which verb each belongs to."""
    right = 0
    for frame in gold.frames:
        inside = any(touches(frame.predicate, head.start, head.end) for head in frame.arguments)
        tokens = tag(model.analyser, Sentence(gold.text), [] if inside else [frame.predicate])
        sentence = replace(gold, words=tuple(token.word for token in tokens))
        last = sentence.word_range(frame.predicate)[1] - 1
        groups = [phrase for phrase in chunk(tokens) if phrase.kind == "verb" and phrase.first <= last < phrase.last]
        phrases = {}
        for head in frame.arguments:
            index = sentence.word_range(head)[0]
            # The head is known to be an argument, so a case decides even where the labeller would leave it open.
            word = tokens[index].analysis
            word = word._replace(case=word.case or "nominative", classes=word.classes - {"time"}, clitics=())
            phrases[Phrase("noun", index, index + 1, word)] = head.role
        verb = groups[0].head if groups else tokens[last].analysis
        roles = assign_roles(verb, sorted(phrases, key=lambda phrase: phrase.first))
        right += sum(roles.get(phrase) == role for phrase, role in phrases.items())
    return right


def accuracy(path: Path) -> None:
    model, records = load_model(), [json.loads(line) for line in read_lines(path)]
    roles = {argument["role"] for record in records for frame in record["frames"] for argument in frame["arguments"]}
    for name, part in (("odd lines", records[::2]), ("even lines", records[1::2]), ("all", records)):
        right, found, wanted = map(sum, zip(*(head_counts(model, record, roles) for record in part), strict=True))
        given = sum(right_when_given(model, from_record(record)) for record in part)
        print(
            f"{name}: {len(part)} sentences, {wanted} roles. Raw text: P {100 * right / found:.1f}, "
            f"R {100 * right / wanted:.1f}, F1 {200 * right / (found + wanted):.1f}. Given: {given / wanted:.1%}"
        )


def fallback(path: Path) -> None:
    """Exact spans from raw text, over the model's arguments and the gold ones that no rule gave."""
    model = load_model()
    right = found = wanted = 0
    for sentence, tags in role_columns.read(read_lines(path), str(path)):
        arguments = {a for frame in model.label([Sentence(sentence.text)])[0].frames for a in frame.arguments}
        gold = {(role, *sentence.span(first, last)) for role, first, last in to_ranges(tags)}
        gold = {a for a in gold if a[0] not in ROLES or a[0] == "Location"} - {
            a[:4] for a in arguments if a.source == "rule"
        }
        system = {argument[:4] for argument in arguments if argument.source == "model"}
        right, found, wanted = right + len(gold & system), found + len(system), wanted + len(gold)
    print(f"fallback: {right} right of {found} found and {wanted} wanted, F1 {200 * right / (found + wanted):.1f}")


def speed(path: Path) -> None:
    lines = [line.strip() for line in read_lines(path)]
    start = time.process_time()
    labeller = srl_neural.load(language="ml")
    print(f"loading: {time.process_time() - start:.2f} s")
    for name in ("first pass", "second pass, with its words remembered"):
        start = time.process_time()
        count = sum(1 for _ in labeller.pipe(lines))
        print(f"{name}: {count / (time.process_time() - start):,.0f} sentences a second")
    print(f"torch imported: {'torch' in sys.modules}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--gold", type=Path, help="JSON Lines with the roles of head words")
    parser.add_argument("--timing", type=Path, help="one sentence a line")
    parser.add_argument("--columns", type=Path, help="word, POS and role, to test the fallback")
    options = parser.parse_args()
    for measure, path in ((speed, options.timing), (accuracy, options.gold), (fallback, options.columns)):
        if path:
            measure(path)


if __name__ == "__main__":
    main()
