"""Tests that the server survives crashes, outages and misbehaving clients without losing or repeating a command."""
