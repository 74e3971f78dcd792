"""The constituent tagger."""
