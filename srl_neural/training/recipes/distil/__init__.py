"""Distilling a large model of raw text into a small one."""
