"""Weapon profiles, and the rules for firing and reloading."""
