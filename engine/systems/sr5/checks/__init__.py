"""Dice pools and tests.

- `dice`: hits, glitches and exploding sixes.
- `pools`: building and rolling a pool, and redoing the roll with Edge. Every test goes through `roll_test`.
- `skill_tests`: success tests, opposed tests and buying hits.
- `surprise`: the surprise test.
- `edge`: the commands to spend and burn Edge.
- `odds`: the probabilities that a preview shows.
"""
