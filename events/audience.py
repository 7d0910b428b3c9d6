"""Who may see an event: everyone, the GM, or the GM and the one seat that the audience names."""

ALL = "all"
GM = "gm"


def may_see(seat: str, audience: str) -> bool:
    return seat == GM or audience in (ALL, seat)


def narrowest(*audiences: str) -> str:
    """The audience of those who belong to every one of these."""
    private = {*audiences}
    private.discard(ALL)
    if len(private) > 1:
        return GM
    return private.pop() if private else ALL
