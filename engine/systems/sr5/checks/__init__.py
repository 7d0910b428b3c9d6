"""Tests and how their dice are read."""
