"""The event log, which is the only record of a game.

- `catalogue`: every type of event.
- `audience`: who may see an event.
- `entry`: the events of one command, split into one part for each audience.
- `chain`: the hash chain that links entries, so that any change to the log can be detected.
- `canonical`: the exact JSON encoding that is hashed.
- `lines`: reading and writing a log as JSON Lines.

This package knows no game rules.
"""
