"""The wiring folder, and the pages that describe it."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
WIRING = ROOT / "wiring"
GUIDE = ROOT / "docs" / "build.md"
DESIGN = ROOT / "docs" / "unit-design.md"
PARTS = WIRING / "parts.md"


def prose(page):
    """Its text, with the line breaks taken out."""
    return " ".join(page.read_text(encoding="utf-8").split())


def table_rows(page):
    """The cells of every table row."""
    rows = (line for line in page.read_text(encoding="utf-8").splitlines() if line.startswith("|"))
    return [[cell.strip() for cell in row.strip("|").split("|")] for row in rows]


def row_with(words):
    """The guide's one row whose first cell has these words."""
    (row,) = (row for row in table_rows(GUIDE) if words in row[0])
    return row
