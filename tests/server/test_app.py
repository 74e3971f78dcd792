import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from srl_neural import SrlError
from srl_neural.server import batcher
from srl_neural.server.app import MAX_BODY, listen

TEXTS = ["Lan mua cam. Trời mưa.", "", "Nam không đọc sách."]


@pytest.fixture(scope="module")
def client(url):
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        yield client


def test_the_answers_are_those_of_python(client, labeller):
    documents = [document.to_dict()["sentences"] for document in labeller.pipe(TEXTS)]
    assert client.post("/label", json={"texts": TEXTS}).json() == {"documents": documents}
    assert client.post("/events", json={"texts": TEXTS}).json() == {"events": labeller.events(TEXTS)}
    doubtless = client.post("/events", json={"texts": TEXTS, "min_score": 1}).json()
    assert doubtless == {"events": labeller.events(TEXTS, min_score=1)}
    assert client.post("/label", json={"texts": []}).json() == {"documents": []}


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b'{"texts": ["secret"', "Invalid JSON: EOF"),
        (b"\xff", "Invalid JSON"),
        (b"[" * 10_000, "Invalid JSON"),
        (b'{"texts": ["secret\\ud83d"]}', "Invalid JSON"),
        (b'{"text": "secret"}', "texts: Field required"),
        (b'{"texts": "secret"}', "texts: Input should be a valid array"),
        (b'{"texts": ["secret", 5]}', "texts.1: Input should be a valid string"),
    ],
    ids=range(7),
)
def test_bad_json_gets_its_cause_and_is_not_echoed(client, body, cause):
    answer = client.post("/label", content=body)
    assert answer.status_code == 422
    assert cause in answer.json()["detail"]
    assert "secret" not in answer.text


def test_a_large_body_is_refused_whether_or_not_its_size_is_stated(client):
    body = b" " * (MAX_BODY + 1)
    assert [client.post("/label", content=content).status_code for content in (body, iter([body]))] == [413, 413]


def test_a_busy_server_is_healthy_and_a_full_queue_refuses(client, held, monkeypatch):
    with ThreadPoolExecutor() as pool:
        first = pool.submit(client.post, "/label", json={"texts": TEXTS})
        held.started.wait(60)
        monkeypatch.setattr(batcher, "MAX_WAITING", 0)
        refusal = client.post("/label", json={"texts": TEXTS})
        assert (refusal.status_code, refusal.headers["Retry-After"]) == (503, "1")
        assert client.get("/health").json()["status"] == "ok"
        held.release.set()
        assert first.result().status_code == 200


def test_concurrent_requests_share_a_batch_and_fail_alone(labeller, held):
    async def ask(requests):
        queue = batcher.Batcher(labeller)
        answers = [queue.submit(texts, lambda documents: documents[0][0].text) for texts in requests]
        gathered = asyncio.gather(*answers, return_exceptions=True)
        worker = asyncio.create_task(queue.run())
        await gathered
        worker.cancel()
        return gathered.result()

    held.release.set()
    assert asyncio.run(ask([["Một."], ["Hai.", "Ba."], ["Bốn."]])) == ["Một.", "Hai.", "Bốn."]
    assert held.batches == [["Một.", "Hai.", "Ba.", "Bốn."]]
    first, error, last = asyncio.run(ask([["Một."], ["Hai.", ("no string",)], ["Bốn."]]))
    assert (first, str(error)[:8], last) == ("Một.", "texts[1]", "Bốn.")


def test_no_text_is_logged_even_by_a_fault(client, labeller, monkeypatch, capfd, caplog):
    monkeypatch.setattr(labeller, "pipe", lambda texts: int(texts[0]))
    assert client.post("/label?text=secret", json={"texts": ["secret"]}).status_code == 500
    log = caplog.text + "".join(capfd.readouterr())
    assert "ValueError" in log
    assert "secret" not in log


def test_the_pages_name_no_other_host(client):
    for path in ("/", "/docs", "/index.js"):
        assert not re.search(r"https?:|[\"'(]//", client.get(path).raise_for_status().text)
    assert "POST /events" in client.get("/docs").text
    assert list(client.get("/openapi.json").json()["paths"]) == ["/label", "/events", "/health"]


def test_a_port_in_use_is_one_line(url):
    with pytest.raises(SrlError, match="--port"):
        listen("127.0.0.1", int(url.rpartition(":")[2]))
