"""Abilities as data: talents, traits, qualities, gear and house rules. Nothing here knows about a table's state.

- `names`: reading a name as a rulebook prints it, such as "Weapon Training (Las, Low-Tech)".
- `definitions`: what an ability is made of: `Ability`, `Effect` and `When`.
- `bundled`: the abilities that come with a game, read from its YAML.
- `book`: the abilities in force at one table, and the index of those that a piece has.

`mechanics/effects.py` applies them to checks and stats.
"""
