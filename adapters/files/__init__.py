"""Files that users write and keep: scripts, table files and logs."""
