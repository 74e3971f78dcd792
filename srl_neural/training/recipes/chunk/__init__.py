"""Training the constituent tagger."""
