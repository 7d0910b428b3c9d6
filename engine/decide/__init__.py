"""Deciding one command: the referee, its pieces, and the parts that a game provides."""
