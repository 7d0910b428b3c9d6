"""Boarding, driving and damaging vehicles."""
