from threading import Event, Thread

import pytest

import srl_neural
from srl_neural.server.app import listen, make_server


@pytest.fixture(scope="module")
def labeller():
    return srl_neural.load(device="cpu", precision="float32")


@pytest.fixture(scope="module")
def url(labeller):
    """A server on a free port of the loopback address."""
    with listen("127.0.0.1", 0) as listener:
        server = make_server(labeller)
        (thread := Thread(target=server.run, args=([listener],))).start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@pytest.fixture
def held(labeller, monkeypatch):
    """Holds the labeller until `release` is set, and records the batches that it is given."""
    pipe = labeller.pipe

    def wait(texts):
        wait.batches.append(texts)
        wait.started.set()
        wait.release.wait(60)
        return pipe(texts)

    wait.batches, wait.started, wait.release = [], Event(), Event()
    monkeypatch.setattr(labeller, "pipe", wait)
    yield wait
    wait.release.set()
