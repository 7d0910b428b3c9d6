"""Weapons: their profiles, and the rules for firing, reloading and looking after them.

- profile: `Weapon`, a weapon's figures on a sheet
- printed: reading a profile as the book prints it
- qualities: Tearing, Blast and the other qualities that the code asks about
- wielded: `WieldedWeapon`, a weapon together with who is using it
- modes: standard attacks, bursts, charges and the other attack modes
- ranges: range bands and their modifiers
- ammunition: spending ammunition, and reloading
- jams, mishaps: when a weapon jams, and what then happens
- dropping: dropping, picking up and cleaning weapons
"""
