"""The structure of a game, from mustering armies to victory.

- `sheets`: units, weapons and terrain.
- `setup`: mustering, laying terrain and deploying.
- `phases`: which side acts next, and the organization and final phases.
- `actions`: how many actions a side and a unit may take in a turn.
- `orders`: the base classes of the commands that make a unit act.
- `conditions`: damage states, and which actions a damaged unit can take.
- `victory`: when the game ends, and who wins.
- `defaults`: our values for what our source leaves undefined.
- `gm_edits`: what the GM's damage, heal and rest commands do in this game.
"""
