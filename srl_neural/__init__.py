"""Semantic role labelling for Vietnamese and Malayalam."""
