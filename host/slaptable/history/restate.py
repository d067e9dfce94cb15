"""After an upgrade, stores the right result for each game that an earlier release misjudged."""

import logging
from contextlib import suppress

from slaptable import VERSION
from slaptable.errors import Fault
from slaptable.history.archive import read_as_stored, up_to_date
from slaptable.history.hooks import history_of
from slaptable.store.store import Store
from slaptable_engine.game import Standing

log = logging.getLogger(__name__)

_COLLECTION, _NAME = "history", "restated"


def restate(store: Store) -> None:
    """Once for each release. It is tried again at the next start if the disk will not have it."""
    with suppress(Fault):
        if store.documents.recover(_COLLECTION, _NAME, dict) == {"release": VERSION}:
            return
        with store.database.write() as sql:
            games = sql.execute("SELECT id, kind FROM games WHERE NOT demo").fetchall()
            for game_id, kind in games:
                if history_of(kind).needs_replay:
                    _restate_game(store, game_id)
            store.documents.put(_COLLECTION, _NAME, {"release": VERSION})


def _restate_game(store: Store, game_id: int) -> None:
    try:
        with store.database.read() as sql:
            then = read_as_stored(sql, game_id)
            now = up_to_date(sql, then)
    except Fault as fault:  # one unreadable game must not keep the others wrong
        log.error("%s", fault)
        return
    misjudged = (now.over, now.sides) != (then.over, then.sides)
    if misjudged:
        log.warning("The result of game %d has been corrected.", game_id)
    if misjudged or now.progress != then.progress:
        standing = Standing(now.over, tuple(now.sides), now.progress)
        store.games.restate(game_id, standing, now.final_view)
