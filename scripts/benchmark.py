"""Run the benchmark and the paper's experiments. `--help` lists the options."""

import sys

from srl_neural.cli.benchmark import benchmark
from srl_neural.cli.main import app, main

if __name__ == "__main__":
    app.command()(benchmark)
    sys.argv.insert(1, "benchmark")
    main()
