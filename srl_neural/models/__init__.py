"""Labellers, their layers and their checkpoints."""
