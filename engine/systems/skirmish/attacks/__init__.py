"""Attacks, damage and recovery.

- `shooting`: the commands to shoot, and to say who is under a drifted template.
- `aim`: checking a shot's target, range and line of sight, before any dice are rolled.
- `fire`: resolving a shot, including templates and drift.
- `charging` and `melee`: the Strike and Charge commands, and choosing a melee weapon.
- `hits`: the Power Roll, Critical Hits and the Damage Check.
- `mend`: recovering from damage.
- `dice` and `odds`: rolling a 2d6 check, and its chance of success.
"""
