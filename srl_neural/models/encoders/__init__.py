"""Encoders of syllables: the small one, and any from Hugging Face."""
