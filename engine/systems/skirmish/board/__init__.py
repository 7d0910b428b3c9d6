"""The table top: measuring, terrain, cover and movement.

- `movement`: the commands that only move, such as Run and Climb.
- `routes`: checking that a move is legal, before any dice are rolled.
- `travel`: carrying out a move, with its Disengage and Climb checks.
- `cover`: cover, and the rules that weaken it.
- `layout`: where units and terrain are, who is engaged, and what blocks line of sight.
- `geometry`, `shadow` and `lengths`: exact arithmetic on shapes and distances, with no game rules.
"""
