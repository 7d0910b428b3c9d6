"""Attacks, from the command up to the point where damage is rolled.

An ordinary attack goes through these files in order:

- attack: the `attack` command, which checks the request and spends the action
- resolve: spends ammunition and rolls to hit, with the modifiers from to_hit
- hit_count: how many hits it scores, and where
- evasion: the target may dodge, parry or jink. The `damage` package takes over from there.

attack_data holds the records that are passed between them. The special cases are in areas (blasts and sprays),
into_melee, melee (charges, feints and knock-downs), snap_fire, sneak_attack and suppression.
"""
