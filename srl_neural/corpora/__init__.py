"""Download, repair and folds of the corpora."""
