"""The log: event types, audiences, hash-chained entries and their line format."""
