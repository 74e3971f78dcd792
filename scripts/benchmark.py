"""Measure the figures of the manual. `--help` lists the parts."""

from srl_neural.cli.benchmark import main

if __name__ == "__main__":
    main()
