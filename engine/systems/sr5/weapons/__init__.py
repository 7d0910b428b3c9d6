"""Weapons, and what affects a shot before it is rolled.

- `profile`: a weapon's figures and categories.
- `specialisations`: which specialisations cover a weapon.
- `modes`: fire modes.
- `ammunition`: using up rounds, and reloading. What special rounds do is in `attacks/attack_data.py`.
- `recoil`: how recoil builds up and resets.
- `bands`: the range table. `ranges`: finding the band of a shot, and reach in melee.
- `environment`: the modifiers for visibility, light, glare, wind and range.
- `vision`: the gear that reduces those modifiers.
"""
