"""A campaign's record as it stands after its rulings: marks, the book of rulings, search and statistics.

Each function takes one seat's copy of the log, so it can find nothing that the seat may not see.
"""
