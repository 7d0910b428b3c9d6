"""Attacks, from declaring one to the target's defence."""
