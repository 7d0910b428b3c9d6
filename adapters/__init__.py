"""Everything that does input or output.

`cli` is the command line, `server` the websocket server, `protocol` its frames and queries, and `client` a Python
client for it. `store` keeps tables in a database, and `files` reads and writes scripts and logs. `roll20` imports chat
archives, `errors` has the error of the store, and `kit` is the test suite for game plugins. `web` and `foundry`
hold the browser code.
"""
