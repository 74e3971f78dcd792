"""The types and text handling that every other layer shares."""
