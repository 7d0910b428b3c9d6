"""The websocket protocol: its frames, queries and schemas."""
