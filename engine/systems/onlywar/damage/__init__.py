"""Damage, from the damage roll to critical effects, and healing.

- locations: where each hit lands
- damage_roll: rolling damage, with the qualities and talents that change it
- hits: `Hit`, the record of one hit before armour
- wounds: armour, Toughness and Wounds. For vehicles, see vehicles/vehicle_damage.py.
- criticals: the tables of critical effects
- injuries: `Effect`, in which those tables are written
- after_hit: Flame, Toxic, Concussive, stunning and other extra effects
- healing: first aid
- gm_edits: what the GM's `damage`, `heal` and `rest` commands do
"""
