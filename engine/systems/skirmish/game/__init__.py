"""Units, setting up, turns and victory."""
