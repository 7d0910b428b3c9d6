"""Turns: who acts when, and what a character can do in one.

- initiative: the turn order, and which pieces share a turn
- actions: `CharacterAction`, the base of most commands; half and full actions, extended actions and reactions
- aim, stances: aiming, overwatch, bracing and the defensive actions
- engagement: who is in melee with whom
- free_attacks: attacks on someone who leaves melee, and from overwatch
- upkeep: fire, bleeding and recovery at the start and end of a turn
"""
