"""Live play.

`connection` handles one client, and `table_host` runs one table. New entries are saved by `committer`, and reach
clients through `live_frames`, `feed` and `outbox`. `pacing` and `fair_share` keep slow work off the event loop.
"""
