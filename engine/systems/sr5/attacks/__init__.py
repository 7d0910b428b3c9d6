"""Attacks. One attack is three rolls: the attack, the defence and the soak.

- `attack`: the command and the attacker's roll.
- `aiming`: taking aim, and the pool, Accuracy and modifiers of a shot.
- `situations`: the attacker's situational and melee modifiers, and called shots.
- `attack_data`: what is passed on to the later rolls, including damage values and kinds of ammunition.
- `defence`: the defender's roll, full defence, dodge, block and parry.
- `defence_table`: the defender's modifiers, such as cover and reach.
- `soak`: armour, the soak roll and knockdown.
- `multiple`: several targets at once.
- `grenades`: throwing and launching explosives. `areas`: scatter, and who is near. `blasts`: the explosion. `fuses`:
  timers.
- `suppression`: suppressive fire. `zones`: tracking who is under it.
"""
