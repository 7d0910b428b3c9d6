"""The websocket protocol, apart from its networking.

`frames` defines the frames, `incoming` reads them for a client, and `schemas` describes them. `queries`, `describe`,
`chat_cards` and `upload` answer read-only questions. `lobby` creates tables and manages their tokens.
"""
