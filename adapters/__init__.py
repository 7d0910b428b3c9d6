"""All input and output: the store, the server, the client, files and the command line."""
