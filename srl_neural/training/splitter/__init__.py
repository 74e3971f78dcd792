"""Training the sentence splitter, with no labels: sentences are laid out at will, so their ends are known."""
