"""The rules of Slaptable's games: no I/O, no clock and no global randomness."""

from slaptable_engine.errors import BadInput, IllegalMove

__all__ = ["BadInput", "IllegalMove"]
