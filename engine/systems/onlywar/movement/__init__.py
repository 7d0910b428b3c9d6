"""Moving on foot, cover, pinning and fleeing.

- moving: the `move` and `take_cover` commands, and how far a character can go
- reach: how close a character must be to use something
- cover: what cover stops, and how it wears down
- prone: lying down and standing up
- pinning: being pinned, and recovering
- flee, free_round: running from fire, and the free round that this gives enemies
"""
