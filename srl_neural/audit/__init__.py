"""Checks on annotated corpora: likely errors, and what a tagset keeps and loses."""
