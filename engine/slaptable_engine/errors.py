"""The two ways to be refused. Both messages are written to be shown to a player."""


class BadInput(ValueError):
    """Input that cannot be understood: a misspelt card, an unknown key, a missing field."""


class IllegalMove(Exception):
    """A move that was understood, but that the rules forbid. Nothing has changed."""
