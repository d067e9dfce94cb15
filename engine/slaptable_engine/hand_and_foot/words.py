"""Small helpers for sentences."""

from collections.abc import Iterable
from difflib import get_close_matches


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *others, final = items
    return f"{', '.join(others)} {last} {final}" if others else final


def suggestion(typed: str, known: Iterable[str]) -> str:
    """The nearest of the known words as a question, or else all of them."""
    choices = list(known)
    nearest = get_close_matches(typed[:60], choices, n=1, cutoff=0.5)
    return f"Did you mean '{nearest[0]}'?" if nearest else f"Choose from: {', '.join(choices)}."
