"""Imports run down the list of layers, and only neural code imports torch."""

import ast
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "srl_neural"
LAYERS = [
    {"cli", "server", "integrations"},
    {"experiments"},
    {"__init__"},
    {"api"},
    {"pipeline"},
    {"audit"},
    {"training"},
    {"malayalam"},
    {"models"},
    {"corpora", "evaluation", "render"},
    {"syntax", "formats"},
    {"core"},
]
DEPTH = {name: depth for depth, layer in enumerate(LAYERS) for name in layer}
NEURAL = ("torch", "transformers", "accelerate")


def imports():
    """Every import in the package, inside functions too, as the file's path and the imported name."""
    for path in PACKAGE.rglob("*.py"):
        name = path.relative_to(PACKAGE).as_posix()
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((name, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{name} has a relative import"
                yield from ((name, f"{node.module}.{alias.name}") for alias in node.names)
            elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith("import_module"):
                # Only a name's fixed beginning can be checked, so that must hold the layer.
                start = ast.unparse(node.args[0]).lstrip("f'").partition("{")[0]
                assert start.count(".") >= 2 or "{__name__}" in ast.unparse(node), f"{name} hides what it imports"
                yield name, start


def test_imports_run_down_the_layers():
    ours = [(path, target) for path, target in imports() if target.split(".")[0] == "srl_neural"]
    upward = [
        (path, target)
        for path, target in ours
        if DEPTH.get([*target.split("."), ""][1], DEPTH["__init__"]) < DEPTH[path.split("/")[0].removesuffix(".py")]
    ]
    assert ours
    assert upward == []


def test_only_neural_models_and_their_training_import_torch():
    users = {path for path, target in imports() if target.split(".")[0] in NEURAL}
    assert {path.split("/")[0] for path in users} <= {"models", "training", "experiments", "audit"}
    assert not [path for path in users if "linear" in path or "clusters" in path]
