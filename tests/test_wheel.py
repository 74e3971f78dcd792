"""The wheel is typed, carries the models and configs, and labels text away from the checkout with no network."""

import json
import site
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

# With -S, Python reads no .pth file, so it has this environment's libraries but cannot find the checkout.
LABEL_OFFLINE = """
import json, sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        sys.exit("the network was used")
sys.addaudithook(refuse)
sys.path[:0] = json.loads(sys.argv[1])
import srl_neural
from srl_neural.render.html import fragment
sentences = srl_neural.load().label("Nam giúp Huy.") + srl_neural.load(language="ml").label("അമ്മ വന്നു.")
extras = [name for name in ("sklearn", "gensim", "transformers", "datasets", "accelerate") if name in sys.modules]
print(json.dumps([srl_neural.__file__, [s.frames[0].predicate.text for s in sentences], fragment(sentences), extras]))
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


def files(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file() and path.name[0] != "."}


def test_the_wheel_is_typed_and_carries_its_data(installed):
    assert (installed / "srl_neural/py.typed").is_file()
    for folder in ("checkpoints", "configs"):
        assert files(installed / "srl_neural" / folder) == files(ROOT / folder) != set()
    assert "srl-neural = srl_neural.cli.main:main" in next(installed.glob("*.dist-info/entry_points.txt")).read_text()


def test_the_wheel_labels_text_with_no_checkout_extras_or_network(installed, tmp_path):
    paths = json.dumps([str(installed), *site.getsitepackages()])
    result = subprocess.run([sys.executable, "-S", "-c", LABEL_OFFLINE, paths], cwd=tmp_path, capture_output=True)
    assert result.returncode == 0, result.stderr.decode()
    origin, predicates, page, extras = json.loads(result.stdout)
    assert Path(origin).is_relative_to(installed)
    assert (predicates, extras) == (["giúp", "വന്നു"], [])
    assert "Arg0" in page
