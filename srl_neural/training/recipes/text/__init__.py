"""Training a model of raw text."""
