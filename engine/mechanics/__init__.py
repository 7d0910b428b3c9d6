"""Mechanics that games share.

- `checks`: checks and damage sums that log how they were worked out.
- `combat`: rounds and turns.
- `prompts`: asking a player to choose in the middle of an action.
- `retakes`: rerolls with Fate, Edge and the like.
- `positions`: positions and distances.
- `effects`, `situations` and `modifiers`: applying abilities, house rules and one-off modifiers to a number.
- `validate_effects` and `warnings`: refusing effects that cannot work, and reporting what does nothing.
- `catalogue` and `table_data`: named sheets and items, and the game's numbers that a table can replace.
- `reveal`: hiding, revealing, reassigning and removing pieces.
"""
