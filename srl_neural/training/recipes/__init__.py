"""One recipe for each `kind` of config."""
