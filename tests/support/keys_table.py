"""Writes the keys and values of docs/house-rules.md from the rules' declaration: `make types`.

The last column is written by hand, and is kept. A new rule's row starts with its help.
"""

import re
from pathlib import Path

from slaptable_engine.hand_and_foot.cards import NATURALS, RANKS
from slaptable_engine.hand_and_foot.rules.keys import (
    Choice,
    Flag,
    Line,
    ListOf,
    Number,
    Rank,
    TableOf,
)
from slaptable_engine.hand_and_foot.rules.model import KEYS

PAGE = Path(__file__).parents[2] / "docs/house-rules.md"
_HEADING = "| key | values | means |\n|---|---|---|\n"


def _values(value_type):
    match value_type:
        case Flag():
            return "true, false"
        case Number(low, high, none):
            return f"{low:,} to {high:,}" + ', `"none"`' * bool(none)
        case Choice(labels):
            return ", ".join(f'`"{choice}"`' for choice in labels)
        case Rank(ranks) if ranks == RANKS:
            return "ranks"
        case Rank(ranks):
            others = [f'`"{rank}"`' for rank in ranks if rank not in NATURALS]
            return " or ".join(["naturals", *others])
        case Line():
            return "`{ label, points }`"
        case ListOf(item, fewest, most):
            of = "" if isinstance(item, Rank) else "of "
            return f"{fewest or 'up'} to {most} {of}{_values(item)}"
        case TableOf(key, item):
            return f"{_values(item)}, for {_values(key)}"


def with_fresh_table(page):
    """Keys with the same values and the same meaning share a row."""
    before, _, rest = page.partition(_HEADING)
    table, _, after = rest.partition("\n\n")
    meanings = {}
    for row in table.splitlines():
        paths, _, meaning = row.strip("| ").split(" | ")
        meanings |= dict.fromkeys(re.findall("`(.+?)`", paths), meaning)
    rows = {}
    for key in KEYS:
        meaning = meanings.get(key.path) or f"{key.label}. {key.help}".removesuffix(".")
        rows.setdefault((_values(key.type), meaning), []).append(f"`{key.path}`")
    lines = (f"| {' | '.join([', '.join(paths), *cells])} |\n" for cells, paths in rows.items())
    return f"{before}{_HEADING}{''.join(lines)}\n{after}"


if __name__ == "__main__":
    PAGE.write_text(with_fresh_table(PAGE.read_text("utf-8")), "utf-8")
