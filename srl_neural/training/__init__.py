"""Training any config into a model folder, and scoring the result."""
