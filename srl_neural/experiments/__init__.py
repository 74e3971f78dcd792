"""Cross-validation, the paper's tables and the other measurements behind the manual's figures."""
