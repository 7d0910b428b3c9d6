"""Psychic powers.

- powers: what a power is, as data
- manifest: the focus power test and what a power then does
- sustaining: keeping powers going
- phenomena: the tables of phenomena and perils
"""
