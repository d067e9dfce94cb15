"""import-linter holds the imports apart. This holds the words, in pages and styles too."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
GAMES = [folder.parent.name for folder in ROOT.glob("host/slaptable/games/*/manifest.py")]
NAMES = [*(game.replace("_", "[-_ ]") for game in GAMES), "spoons", r"\bh[df]-"]


def test_shared_code_names_no_game():
    """A format's step may, since it reads what the table itself once stored about those games."""
    assert GAMES
    named = re.compile("|".join(NAMES), re.IGNORECASE)
    found = [
        f"{file.relative_to(ROOT)}: {line.strip()}"
        for package in ("host/slaptable", "engine/slaptable_engine")
        for file in (ROOT / package).rglob("*")
        if file.suffix in (".py", ".js", ".ts", ".css", ".html")
        and not set(GAMES) & set(file.relative_to(ROOT).parts)
        and not file.match("upgrades/format_*.py")
        for line in file.read_text().splitlines()
        if named.search(line)
    ]
    assert not found, "\n".join(found)
