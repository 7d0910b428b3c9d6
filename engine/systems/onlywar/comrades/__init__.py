"""Comrades.

- cohesion: when a Comrade is close enough to matter, and the hits, fear and pinning that it shares with its leader
- orders: what a leader can tell its Comrade to do, and a sergeant's sweeping orders
"""
