"""What a game needs to turn another program's character file into a sheet.

`nodes` reads a file's values, `foundry` knows what all Foundry actors share, and `characters` collects the result.
"""
