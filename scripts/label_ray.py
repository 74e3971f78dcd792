"""Label a column of texts with Ray Data. See docs/scaling.md."""

from srl_neural.cli.label_ray import app
from srl_neural.cli.main import main

if __name__ == "__main__":
    main(app, "label_ray.py")
