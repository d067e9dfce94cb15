"""The table of limits in docs/api.md, and the trials that hold the product to it."""

import re
from pathlib import Path

_TABLE = (Path(__file__).parents[2] / "docs/api.md").read_text().partition("## Limits")[2]
_FIGURE = re.compile(r"(\d[\d,]*)( KiB| MB)?")
_UNITS = {None: 1, " KiB": 1024, " MB": 10**6}


def _read():
    for subject, clauses in re.findall(r"^\| (.+) \| (.+) \|$", _TABLE, re.MULTILINE)[1:]:
        for clause in clauses.split("; "):
            (figure,) = _FIGURE.finditer(clause)
            words = clause.replace(figure[1], "N")
            yield f"{subject}: {words}", int(figure[1].replace(",", "")) * _UNITS[figure[2]]


LIMITS = dict(_read())
# These are tried in tests/browser/test_limits.py.
OF_THE_PAGES = [
    "Scoring on a page: N a number",
    "Scoring on a page: N own lines",
    "A blank sheet: N teams",
    "A browser's gamepads: N devices",
    "A browser's gamepads: N buttons each",
]
