"""Initiative, and what a character can do in a turn."""
