"""Rollwright's speed beside its rivals'. Run `python -m benchmarks` in a clone."""
