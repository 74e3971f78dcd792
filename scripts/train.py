"""`srl-neural train` as a script, for launchers such as torchrun and accelerate."""

import sys

from srl_neural.cli.main import main

if __name__ == "__main__":
    sys.argv.insert(1, "train")
    main()
