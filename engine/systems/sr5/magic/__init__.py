"""Magic. To follow a spell from start to finish, begin at `casting`.

- `grimoire`: spells and kinds of spirit as data, and the names that a sheet can give them.
- `casting`: the commands to cast and drop a spell, and the caster's roll. `drain`: what it costs.
- `combat_spells` and `health_spells`: what a spell does with its hits.
- `active_spells`: the spells that are on a character, and what they add. `sustaining`: starting and ending them.
- `invisibility`: seeing through an illusion, and attacking what cannot be seen.
- `counterspelling`: the commands to declare spell defence and to dispel. `spell_defence`: spending those dice.
- `summoning`: calling, commanding and dismissing a spirit. `spirits`: its sheet.
"""
