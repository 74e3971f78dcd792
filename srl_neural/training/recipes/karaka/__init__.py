"""Training the Malayalam labeller. It needs no torch."""
