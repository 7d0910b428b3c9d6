"""What a hit does, and healing."""
