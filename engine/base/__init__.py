"""The building blocks that the rest of the engine uses. Nothing here knows about a table's state.

- `rules`, `core_rules` and `versions`: named rules, those that all games share, and version numbers.
- `refusal`: the exception that rejects a command.
- `fields` and `limits`: field types for commands and sheets, and size limits.
- `json_values`, `normalize` and `parsing`: turning what people type into typed values.
- `display_names`: the words that players read in place of ids.
"""
