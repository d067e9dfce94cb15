"""CSV that a spreadsheet reads as it was meant, in English or German, and whatever it splits at."""

import re
from collections.abc import Iterable
from functools import lru_cache

from slaptable.contract.manifest import Cell

# Where the comma is the decimal mark, a spreadsheet splits at semicolons. It then heeds none of
# our quotes, since they do not follow a semicolon.
_PART = re.compile(r"[^;\t\r\n]+")
_NEEDS_QUOTES = re.compile(r'[,";\t\r\n]')
_WORD = re.compile(r"[^\W\d]+")
_TRUTHS = ("true", "false", "wahr", "falsch")
_MONTHS = (
    "january february march april may june july august september october november december "
    "januar jänner februar märz mrz mai juni juli oktober dezember"
)
_DAYS = (
    "monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun "
    "montag dienstag mittwoch donnerstag freitag samstag sonntag mo di mi do fr sa so"
)
_DATE_WORDS = {month[:n] for month in _MONTHS.split() for n in (3, 4, None)} | {*_DAYS.split()}


def line(cells: Iterable[Cell]) -> str:
    """Writes cells by hand, as `csv` either leaves a semicolon unquoted or quotes every cell."""
    return ",".join(map(_plain, cells))


def safe_line(cells: Iterable[Cell]) -> str:
    """As `line`, but marks what a spreadsheet would take for a formula, number, date or boolean."""
    return ",".join([_safe(cell) if isinstance(cell, str) else _plain(cell) for cell in cells])


def _plain(cell: Cell) -> str:
    if cell is None:
        return ""
    return str(cell) if isinstance(cell, int) else _quoted(str(cell))


@lru_cache(maxsize=1024)
def _safe(text: str) -> str:
    return _quoted(_PART.sub(lambda part: _marked(part[0]), text))


def _marked(part: str) -> str:
    text = part.strip().casefold()
    word = _WORD.match(text) if text[:1].isalpha() else None
    dated = word and word[0] in _DATE_WORDS and any(letter.isdigit() for letter in text)
    return part if word and not dated and text not in _TRUTHS else f"'{part}"


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
