"""Who may see an event.

An audience is a string: `ALL` for everyone, `GM` for the GM only, or the name of a player's seat for that player and
the GM.
"""

ALL = "all"
GM = "gm"


def may_see(seat: str, audience: str) -> bool:
    return seat == GM or audience in (ALL, seat)


def narrowest(*audiences: str) -> str:
    """The audience made up of the seats that are in all of these audiences.

    For example, `narrowest(ALL, "ann")` is `"ann"`, and `narrowest("ann", "bob")` is `GM`. Use it for an event that
    reveals something about more than one piece.
    """
    private = {*audiences}
    private.discard(ALL)
    if len(private) > 1:
        return GM
    return private.pop() if private else ALL
