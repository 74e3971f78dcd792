"""The SVM and MaxEnt baselines, which need no torch."""
