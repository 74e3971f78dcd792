#!/bin/sh
# Make .venv and install this checkout into it, with a CPU-sized PyTorch.
# Usage: scripts/setup.sh [EXTRAS], such as `dev` or `train,ray`. PYTHON names the interpreter.
set -eu
cd "$(dirname "$0")/.."

TORCH=2.13.0
extras=${1:-}
stamp=".venv/installed-${extras:-base}"
cmp -s pyproject.toml "$stamp" && exit 0
exec >&2

pip_install() {
    .venv/bin/python -m pip install --disable-pip-version-check "$@"
}

if ! .venv/bin/python -c 'import pip' 2>/dev/null; then
    found=
    for python in ${PYTHON:-python3 python3.11 python3.12 python3.13 python3.14 python}; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            found=$python
            break
        fi
    done
    if [ -z "$found" ]; then
        echo "setup.sh: this needs Python 3.11 or newer; install it, or name it in PYTHON"
        exit 1
    fi
    "$found" -m venv .venv
fi

# A PyTorch that is already there stays: it may be the user's GPU build.
if ! .venv/bin/python -c 'import importlib.metadata as m; m.version("torch")' 2>/dev/null; then
    echo "Installing PyTorch $TORCH for the CPU"
    if [ "$(uname -s)" = Darwin ]; then
        pip_install --no-deps "torch==$TORCH"
    else
        # PyPI's Linux build brings gigabytes of CUDA. Try pip's own sources for the CPU build, then PyTorch's index.
        # If neither has one for this Python, the install below takes PyPI's.
        pip_install --no-deps "torch==$TORCH+cpu" 2>/dev/null ||
            pip_install --no-deps --index-url https://download.pytorch.org/whl/cpu "torch==$TORCH+cpu" ||
            echo "No CPU build of PyTorch was found; installing the larger one from PyPI"
    fi
fi

echo "Installing srl-neural${extras:+[$extras]} and what it needs"
pip_install --quiet --editable ".${extras:+[$extras]}"
cp pyproject.toml "$stamp"
