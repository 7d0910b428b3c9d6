"""Verifying a log: its chain, dice, sums and rules."""
