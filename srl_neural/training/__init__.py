"""Training, cross-validation and experiments."""
