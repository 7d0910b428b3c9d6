"""Undo, rulings and what-ifs, which all run earlier entries again."""
