"""A table's state, how events change it, and what each seat can see of it.

- `model` and `evolve`: the state, and the function that applies an event to it.
- `visibility` and `view`: who may see what, and the JSON that a seat is sent.
- `dice`: seeds and verifiable rolls.
- `sheets`, `odds` and `game_data`: types that a game fills in and that need no referee.
"""
