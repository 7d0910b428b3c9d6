"""A test suite for game plugins. Authors subclass `Contract` to check their game.

`contract` has the tests. `playing` and `guesses` generate random play for them, and `leaks` looks for secrets in it.
"""

from rollwright.adapters.kit.contract import Contract

__all__ = ["Contract"]
