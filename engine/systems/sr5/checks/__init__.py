"""Dice pools and tests.

- `dice`: hits, glitches and exploding sixes.
- `pools`: building and rolling a pool, and redoing the roll with Edge. Every test goes through `roll_test`.
- `split`: one pool divided between several attacks or spells.
- `skill_tests`: the commands for success tests and opposed tests, and buying hits. `setups`: what each side rolls.
- `thresholds`: single and extended rolls against a threshold. `teamwork`: the assistants' rolls.
- `surprise`: the surprise test.
- `edge`: the commands to spend and burn Edge.
- `odds`: the probabilities that a preview shows.
"""
