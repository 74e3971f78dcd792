"""The HTTP service behind `srl-neural serve`, and its page."""
