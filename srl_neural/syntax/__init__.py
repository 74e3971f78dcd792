"""Candidates, chunks, features and clusters."""
