"""Reading and writing users' files: YAML and JSON documents, scripts, table files and logs."""
