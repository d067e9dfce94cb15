"""Runs each installed game's own upgrades, and notes in a document how many it has had.

A game that is not installed gets no note, so it has its upgrades when it is back.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from slaptable import VERSION
from slaptable.catalog import installed
from slaptable.contract.manifest import Manifest
from slaptable.contract.upgrade import OldGame, Upgrade
from slaptable.errors import Fault
from slaptable.progress import Track
from slaptable.store.database import Database, compact_json, is_from_sqlite
from slaptable.store.documents import Documents
from slaptable.store.games import IS_A_DEMO, Games, read_record
from slaptable.store.replay import replay
from slaptable.store.shapes import Object, StoredStanding, stored

log = logging.getLogger(__name__)

NOTES = "upgrades"
_REPLAY = Upgrade(game=lambda game: setattr(game, "needs_replay", True))
_OLD_GAME = """
    SELECT kind, names, standing, settings, final_view, view_so_far, rules_version
    FROM games WHERE id = ?
"""


def due(database: Database) -> dict[str, list[Upgrade]]:
    """Returns the upgrades that have yet to run, by the name of their game's entry point."""
    notes, found = Documents(database).all(NOTES), {}
    for name, manifest in installed().games.items():
        note = notes.get(name, {"done": 0, "release": None})
        upgrades = list(manifest.upgrades[note["done"] :])
        # `History.needs_replay` promises that each release corrects the stored results.
        if manifest.history.needs_replay and note["release"] != VERSION:
            upgrades.append(_REPLAY)
        if upgrades:
            found[name] = upgrades
    return found


def upgrade(database: Database, track: Track) -> None:
    documents = Documents(database)
    for name, upgrades in due(database).items():
        manifest = installed().games[name]
        for each in upgrades:
            if each.documents:
                with _all_or_nothing(database, f"The documents of {name}"):
                    each.documents(documents)
            game_ids = _games_of(database, manifest) if each.game else []
            for game_id in track(game_ids, f"Upgrading {manifest.title}"):
                with _all_or_nothing(database, f"Game {game_id}"):
                    _upgrade_game(database, manifest, each, game_id)
        documents.put(NOTES, name, {"done": len(manifest.upgrades), "release": VERSION})


@contextmanager
def _all_or_nothing(database: Database, what: str) -> Iterator[None]:
    """A damaged row or a game's bug costs nothing else. A failing disk stops the whole upgrade."""
    with database.write() as sql:
        sql.execute("SAVEPOINT one")
        try:
            yield
        except Exception as error:
            if is_from_sqlite(error):
                raise
            sql.execute("ROLLBACK TO one")
            is_a_bug = not isinstance(error, Fault)
            log.error("%s could not be upgraded: %s", what, error, exc_info=is_a_bug)
        sql.execute("RELEASE one")


def _games_of(database: Database, manifest: Manifest) -> list[int]:
    query = (
        "SELECT id FROM games WHERE kind IN (SELECT value FROM json_each(?))"
        f" AND NOT {IS_A_DEMO} ORDER BY id"
    )
    with database.read() as sql:
        return [game_id for (game_id,) in sql.execute(query, (compact_json([*manifest.kinds]),))]


def _upgrade_game(database: Database, manifest: Manifest, upgrade: Upgrade, game_id: int) -> None:
    with database.read() as sql:
        row = sql.execute(_OLD_GAME, (game_id,)).fetchone()
    game, before = _old_game(game_id, row), _old_game(game_id, row)
    if upgrade.game:
        upgrade.game(game)
    if _changeable(game) != _changeable(before):
        views = (v if v is None else compact_json(v) for v in (game.final_view, game.view_so_far))
        with database.write() as sql:
            sql.execute(
                "UPDATE games SET settings = ?, final_view = ?, view_so_far = ?, rules_version = ?"
                " WHERE id = ?",
                (compact_json(game.settings), *views, int(game.rules_version), game_id),
            )
    if game.needs_replay:
        with _all_or_nothing(database, f"The result of game {game_id}"):
            _restate(database, manifest, game_id)


def _changeable(game: OldGame) -> object:
    return game.settings, game.final_view, game.view_so_far, game.rules_version


def _old_game(game_id: int, row: tuple[Any, ...]) -> OldGame:
    kind, names, standing, settings, view, so_far, rules_version = row
    record = f"Game {game_id}"
    return OldGame(
        kind,
        stored(list[str], names, record),
        stored(StoredStanding, standing, record)["progress"],
        stored(Object, settings, record),
        None if view is None else stored(Object, view, record),
        rules_version,
        view_so_far=None if so_far is None else stored(Object, so_far, record),
    )


def _restate(database: Database, manifest: Manifest, game_id: int) -> None:
    with database.read() as sql:
        record = read_record(sql, game_id)
        (text,) = sql.execute("SELECT standing FROM games WHERE id = ?", (game_id,)).fetchone()
    before = stored(StoredStanding, text, f"Game {game_id}")
    game = replay(manifest.kinds[record.opening.kind], record.opening, record.entries)
    standing = game.standing()
    view = manifest.history.kept_view(standing.over, lambda: game.view(None))
    Games(database).restate(game_id, standing, view)
    if (before["over"], before["sides"]) != (standing.over, list(standing.sides)):
        log.warning("The result of game %d has been corrected.", game_id)
