"""The bodies of the server's answers."""

import io
from collections.abc import Iterator

from pydantic_core import to_json

from srl_neural.core.editing import confident
from srl_neural.core.errors import SrlError
from srl_neural.formats import events as event_rows
from srl_neural.formats.tables import delimited
from srl_neural.formats.tables.job import EVENT_COLUMNS
from srl_neural.render.html import fragment
from srl_neural.render.pages import environment
from srl_neural.server.batcher import Documents

MAX_EVENT_CHARACTERS = 100_000_000
_SHOWN = 200  # sentences and events on the page; the download has all


class TooLarge(SrlError):
    pass


def label(documents: Documents, min_score: float) -> bytes:
    records = [[confident(sentence, min_score).to_dict() for sentence in document] for document in documents]
    return to_json({"documents": records})


def _events(documents: Documents, min_score: float) -> Iterator[event_rows.Event]:
    # Each event repeats its sentence, so a sentence that never ends would give a quadratic answer.
    if sum(len(s.text) * len(s.frames) for document in documents for s in document) > MAX_EVENT_CHARACTERS:
        raise TooLarge(f"the events would pass {MAX_EVENT_CHARACTERS:,} characters; send less text, or use /label")
    for row, document in enumerate(documents):
        yield from event_rows.events(document, row, min_score)


def events(documents: Documents, min_score: float) -> bytes:
    return to_json({"events": list(_events(documents, min_score))})


def view(documents: Documents, min_score: float) -> bytes:
    """What the page shows, and the file that it offers."""
    rows = list(_events(documents, min_score))
    delimited.write(rows, EVENT_COLUMNS, csv := io.StringIO(newline=""), mark=True)
    sentences = [confident(sentence, min_score) for document in documents for sentence in document]
    found = [row for row in rows if row["predicate"]]
    hidden = ("row", "sentence", "start", "end")
    columns = [name for name in EVENT_COLUMNS if name not in hidden and any(row[name] for row in found[:_SHOWN])]
    html = (
        environment(__package__)
        .get_template("results.html")
        .render(
            frames=fragment(sentences[:_SHOWN]),
            rows=found[:_SHOWN],
            columns=columns,
            limit=_SHOWN if max(len(sentences), len(found)) > _SHOWN else None,
        )
    )
    return to_json({"html": html, "csv": csv.getvalue(), "sentences": len(sentences), "events": len(found)})
