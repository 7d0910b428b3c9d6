"""What a seat can do now, and how things stand, for a client to show.

- known: the table as one seat knows it
- actions: the `actions` query
- status: the `status` query
"""
