"""The objects that turn one command into events.

- `system`: `System`, the definition of a game.
- `referee`: `Command`, and the `Referee` that decides one.
- `action`: the base class for commands in which a piece does something.
- `one_offs`: one-off modifiers, and the abilities that a command calls on.
- `piece` and `facts`: how rules read and change pieces.
- `hooks`: the classes that a game subclasses for prompts, turns and the GM's edits.
- `groups`, `as_gm` and `free_rolls`: running a command for a group or as the GM, and rolling dice expressions.
- `ruling_service`: the types for rulings, which need the log's history.
"""
