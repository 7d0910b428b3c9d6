"""Putting entries into words, and explaining their numbers."""
