"""Initiative, and what a character can do in its Action Phase.

- `initiative`: rolling initiative, passes, Seize the Initiative and Blitz.
- `initiative_score`: how wounds, surprise and interrupts change the score.
- `actions`: Free, Simple and Complex Actions, and the base class of a character's commands.
- `movement`: walking, running and sprinting.
- `stances`: taking cover, dropping prone, standing up, delaying and other actions.
"""
