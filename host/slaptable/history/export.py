"""Games written out, a piece at a time: CSV for a spreadsheet, JSON for a program."""

import json
from collections.abc import Callable, Container, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Literal

from slaptable.contract.past import PastGame
from slaptable.errors import Fault, Missing
from slaptable.history.archive import GameReader, game_ids, read_summary
from slaptable.history.hooks import history_of, running_hooks
from slaptable.history.rows import Listing, on_offer
from slaptable.history.spreadsheet import line, local_date, safe_line
from slaptable.people.people import Roster
from slaptable.progress import Track, unseen
from slaptable.store.copies import dated_name
from slaptable.store.database import Database, fields_of
from slaptable.store.drafts import Writer, writing_whole
from slaptable.store.games import read_record
from slaptable.upgrades import reading

Format = Literal["csv", "json"]

JSON_FORMAT = 1
_MOST_NAMED = 20
_ENCODER = json.JSONEncoder(default=fields_of, ensure_ascii=False, check_circular=False)


class Incomplete(Fault):
    """Some games were unreadable. This is raised last, so that all the others are written."""


def file_name(form: Format, rows: str) -> str:
    return dated_name(form, f"slaptable-{rows if form == 'csv' else 'games'}")


def save(
    folder: Path,
    target: Path,
    form: Format,
    rows: str,
    track: Track = unseen,
    writer: Writer = writing_whole,
) -> None:
    incomplete = None
    with writer(target) as draft, draft.open("wb") as file:
        try:
            file.writelines(pieces(folder, form, rows, track))
        except Incomplete as error:
            incomplete = error
    if incomplete:
        raise incomplete


def pieces(folder: Path, form: Format, rows: str, track: Track = unseen) -> Iterator[bytes]:
    """Yields the history as of one instant, oldest game first."""
    unread: dict[int, str] = {}
    with reading(folder, track) as database:
        if form == "json":
            texts = _json(_each_game(database, _game_json, unread, track))
        else:
            listing = on_offer()[rows]
            text_of = partial(_game_csv, listing)
            texts = _csv(listing, _each_game(database, text_of, unread, track, listing.skipped))
        yield from map(str.encode, texts)
    if unread:
        more = ", ..." if len(unread) > _MOST_NAMED else ""
        named = ", ".join(map(str, list(unread)[:_MOST_NAMED])) + more
        cause = next(iter(unread.values()))
        raise Incomplete(f"The export is written, but these games were left out: {named}. {cause}")


def _each_game(
    database: Database,
    text_of: Callable[[GameReader], str],
    unread: dict[int, str],
    track: Track,
    skipped: Container[str] = (),
) -> Iterator[str]:
    with database.read() as sql:
        listed, people = game_ids(sql, but_for=skipped), Roster.everybody(sql)
    for game_id in track(listed, "Exporting"):
        try:
            with database.read() as sql:
                text = text_of(GameReader(sql, read_summary(sql, game_id), people))
        except (Fault, Missing) as error:
            unread[game_id] = str(error)
        else:
            yield text


def _json(games: Iterable[str]) -> Iterator[str]:
    yield f'{{"format": {JSON_FORMAT}, "games": ['
    for count, text in enumerate(games):
        yield f"{',' if count else ''}\n{text}"
    yield "\n]}\n"


def _game_json(reader: GameReader) -> str:
    game = reader.whole()
    record: dict[str, object] = {"luck": None, "moves": None, "rules_version": None}
    # Luck gives away the order of the deck, so it is not exported until the game is over.
    if not game.dealt or (game.over and not _is_still_secret(game)):
        stored = read_record(reader.sql, game.id)
        opening = stored.opening
        record = {
            "luck": opening.luck,
            "moves": stored.entries,
            "rules_version": opening.rules_version,
        }
    return _ENCODER.encode(vars(game) | record)


def _is_still_secret(game: PastGame) -> bool:
    with running_hooks(game.kind, game.id):
        return game.final_view is not None and history_of(game.kind).still_secret(game.final_view)


def _csv(listing: Listing, games: Iterable[str]) -> Iterator[str]:
    headings = line(("game", "started_at", "kind", *listing.headings, "local_date"))
    # Without the byte-order mark, Excel garbles every name that is not ASCII.
    yield f"\ufeff{headings}\r\n"
    yield from games


def _game_csv(listing: Listing, reader: GameReader) -> str:
    game = reader.as_stored
    start, date = line((game.id, game.started_at, game.kind)), local_date(game.started_at) or ""
    return "".join([f"{start},{safe_line(row)},{date}\r\n" for row in listing.rows(reader)])
