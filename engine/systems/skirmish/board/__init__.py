"""Positions, terrain and movement."""
