"""Mechanics that games share, such as checks, turns, prompts and house rules."""
