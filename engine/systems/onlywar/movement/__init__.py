"""Moving on foot, cover, pinning and fleeing."""
