"""Making users' text safe to print."""


def printable(text: str) -> str:
    """Escape any character that could move a terminal's cursor, start a line or reverse the text."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
