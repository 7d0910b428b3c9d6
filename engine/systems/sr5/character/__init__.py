"""A character and its state of health.

- `sheets`: the character sheet and armour.
- `terms`: attributes, metatypes and other fixed lists.
- `skills`: the skills, their usual attributes and their groups.
- `attributes`: current ratings, encumbrance, and the Physical, Mental and Social limits.
- `monitors`: the condition monitors, overflow, unconsciousness and death.
- `penalties`: the modifiers that many tests share, such as wounds.
- `gm_edits`: what the GM's damage, heal and rest commands do in this game.
"""
