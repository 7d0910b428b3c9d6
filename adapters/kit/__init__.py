"""The contract that a game's plugin must keep, as tests for its author to inherit."""

from rollwright.adapters.kit.contract import Contract

__all__ = ["Contract"]
