"""What can be done in melee besides attacking.

- holds: who is grappling whom
- grapple: the `grapple` command, and breaking free of a snare
- talents: the actions that talents give, such as `disarm` and `frenzy`
"""
