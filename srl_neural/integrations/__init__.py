"""The labeller inside spaCy and Ray. Each module needs the extra of its name."""
