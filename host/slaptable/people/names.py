"""What may be a player's name, and when two spellings are one name."""

import unicodedata
from functools import cache

import regex

from slaptable_engine import BadInput, words

LONGEST_NAME = 20

_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}\N{BRAILLE PATTERN BLANK}]")
_STANDS_ALONE = regex.compile(r"[^\p{Mark}\p{Separator}]")
_UNNAMED = regex.compile(r"player( \d+)?", regex.IGNORECASE)


def tidy_name(typed: str) -> str:
    check_length(typed)
    name = words.tidy_name(typed, LONGEST_NAME) or ""
    if not _STANDS_ALONE.search(_INVISIBLE.sub("", name)):
        raise BadInput(
            f"A name has 1 to {LONGEST_NAME} characters that show, and no control characters."
        )
    return name


def check_length(typed: str) -> None:
    if words.one_spelling(typed, LONGEST_NAME) is None:
        raise BadInput(f"A name has {LONGEST_NAME} characters at most, and that one is too long.")


def is_unnamed(name: str) -> bool:
    """Whether it is what the table calls somebody who has given no name, such as "Player 3"."""
    return bool(_UNNAMED.fullmatch(name))


def name_key(name: str) -> str:
    """Returns a key that look-alike names share, whatever their case. Accents tell names apart."""
    letters = unicodedata.normalize("NFD", _INVISIBLE.sub("", name)).casefold()
    plain = unicodedata.normalize("NFKC", "".join(map(_plain, letters))).casefold()
    return " ".join(filter(None, plain.split(" ")))


def _plain(letter: str) -> str:
    """Returns the ASCII that Unicode's confusables give for the letter, or else the letter."""
    if letter.isascii() and (letter.isalnum() or letter.isspace()):
        return letter  # Unicode takes m for rn, but Mamie is not Marnie.
    originals = _originals()
    return originals.get(letter) or originals.get(letter.upper(), letter)


@cache
def _originals() -> dict[str, str]:
    """Keeps only the imitations of ASCII, as the whole table would slow the garbage collector."""
    from confusable_homoglyphs.utils import load  # It is seldom needed.

    # An imitation lists its one original; an original lists all its imitations.
    return {
        letter: alike[0]["c"]
        for letter, alike in load("confusables.json").items()
        if len(alike) == 1 and alike[0]["c"].isascii()
    }
