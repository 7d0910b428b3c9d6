"""Vehicles: boarding, driving and damaging them.

- occupants: who is aboard, and whether they can be attacked
- boarding: getting in and out, and hatches
- driving: the `drive` command, with ramming and other manoeuvres
- operate: the Operate test, and losing control
- vehicle_damage: armour, integrity, critical effects and fire
- tyres: the house rule for shooting out tyres
"""
