"""Small helpers for names and sentences."""

import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

# These would turn the rest of a sentence around on the screen.
_DIRECTION_MARKS = frozenset(map(chr, [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]))
_MOST_PARTS = 4  # that Unicode joins into one character


def tidy_name(typed: object, longest: int) -> str | None:
    """On one line and in one spelling. None if it is too long, or is not text fit to print."""
    name = one_spelling(typed, longest) if isinstance(typed, str) else None
    if name is None or not _DIRECTION_MARKS.isdisjoint(name):
        return None
    return name if {"Cc", "Cs"}.isdisjoint(map(unicodedata.category, name)) else None


def one_spelling(typed: str, longest: int) -> str | None:
    """With single spaces, and accents joined to their letters. None if it is too long."""
    line = " ".join(typed.split())
    if len(line) > longest * _MOST_PARTS:  # a run of accents takes quadratic time to normalise
        return None
    name = unicodedata.normalize("NFC", line)
    return name if len(name) <= longest else None


def plain_forms(text: str) -> str:
    """Wide and fancy characters as their plain ones. Each alone, so that no accents are sorted."""
    if text.isascii():
        return text
    return "".join(unicodedata.normalize("NFKC", character) for character in text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *others, final = items
    return f"{', '.join(others)} {last} {final}" if others else final


def told_apart(names: Sequence[str]) -> tuple[str, ...]:
    """Adds its number to each name that another has too, as in "Ben (2)"."""
    keys = [name.casefold() for name in names]
    return tuple(
        f"{name} ({number})" if keys.count(name.casefold()) > 1 else name
        for number, name in enumerate(names, 1)
    )


def suggestion(typed: str, known: Iterable[str]) -> str:
    """The nearest of the known words as a question, or else all of them."""
    choices = list(known)
    nearest = get_close_matches(typed[:60], choices, n=1, cutoff=0.5)
    return f"Did you mean '{nearest[0]}'?" if nearest else f"Choose from: {', '.join(choices)}."
