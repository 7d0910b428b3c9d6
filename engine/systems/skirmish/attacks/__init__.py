"""Shooting, striking, damage and mending."""
