"""The error of the store. It is kept apart, so that the command line can catch it without loading the store."""


class StoreError(Exception):
    """The database cannot be used, either temporarily or permanently."""
