"""A table's state, how events change it, and what each seat sees of it."""
