"""Games written out, a piece at a time: CSV for a spreadsheet, JSON for a program."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Literal

from slaptable.contract.manifest import ExportRows
from slaptable.contract.past import PastGame
from slaptable.errors import Fault, Missing
from slaptable.history.archive import game_ids, read_game
from slaptable.history.rows import on_offer
from slaptable.history.spreadsheet import as_text, line, local_date
from slaptable.people.people import People
from slaptable.store.copies import dated_name
from slaptable.store.database import Database
from slaptable.store.drafts import writing_whole
from slaptable.store.games import Games
from slaptable.upgrades import reading

Format = Literal["csv", "json"]

JSON_FORMAT = 1
_MOST_NAMED = 20


class Incomplete(Fault):
    """Some games were unreadable. This is raised last, so that all the others are written."""


def file_name(form: Format, rows: str) -> str:
    return dated_name(form, f"slaptable-{rows if form == 'csv' else 'games'}")


def save(folder: Path, target: Path, form: Format, rows: str) -> None:
    incomplete = None
    with writing_whole(target) as draft, draft.open("wb") as file:
        try:
            file.writelines(pieces(folder, form, rows))
        except Incomplete as error:
            incomplete = error
    if incomplete:
        raise incomplete


def pieces(folder: Path, form: Format, rows: str) -> Iterator[bytes]:
    """Yields the history as of one instant, oldest game first."""
    unread: dict[int, str] = {}
    with reading(folder) as database:
        if form == "json":
            texts = _json(_each_game(database, partial(_game_json, database), unread))
        else:
            table = on_offer()[rows]
            texts = _csv(table, _each_game(database, partial(_game_csv, table), unread))
        yield from map(str.encode, texts)
    if unread:
        more = ", ..." if len(unread) > _MOST_NAMED else ""
        named = ", ".join(map(str, list(unread)[:_MOST_NAMED])) + more
        cause = next(iter(unread.values()))
        raise Incomplete(f"The export is written, but these games were left out: {named}. {cause}")


def _each_game(
    database: Database, text_of: Callable[[PastGame], str], unread: dict[int, str]
) -> Iterator[str]:
    with database.read() as sql:
        listed, people = game_ids(sql), People.read(sql)
    for game_id in listed:
        try:
            with database.read() as sql:
                text = text_of(read_game(sql, game_id, people))
        except (Fault, Missing) as error:
            unread[game_id] = str(error)
        else:
            yield text


def _json(games: Iterable[str]) -> Iterator[str]:
    yield f'{{"format": {JSON_FORMAT}, "games": ['
    for count, text in enumerate(games):
        yield f"{',' if count else ''}\n{text}"
    yield "\n]}\n"


def _game_json(database: Database, game: PastGame) -> str:
    record: dict[str, object] = {"luck": None, "moves": None, "rules_version": None}
    # Luck gives away the order of the deck, so it is not exported until the game is over.
    if game.over or not game.dealt:
        stored = Games(database).load(game.id)
        opening = stored.opening
        record = {
            "luck": opening.luck,
            "moves": stored.entries,
            "rules_version": opening.rules_version,
        }
    return json.dumps(vars(game) | record, default=vars, ensure_ascii=False)


def _csv(rows: ExportRows, games: Iterable[str]) -> Iterator[str]:
    # Without the byte-order mark, Excel garbles every name that is not ASCII.
    yield "\ufeff" + line(("game", "started_at", "kind", *rows.headings, "local_date"))
    yield from games


def _game_csv(rows: ExportRows, game: PastGame) -> str:
    start, date = (game.id, game.started_at, game.kind), local_date(game.started_at)
    return "".join(line((*start, *map(as_text, row), date)) for row in rows.rows(game))
