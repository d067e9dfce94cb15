"""Where the history runs a game's own code."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from slaptable.catalog import installed
from slaptable.contract.manifest import History
from slaptable.errors import Fault

log = logging.getLogger(__name__)


def history_of(kind: str) -> History:
    game = installed().game_of(kind)
    return game.history if game else History()


def game_name(kind: str) -> str:
    """Names the game that has this kind. A kind that is not installed is a game of its own."""
    return next((name for name, game in installed().games.items() if kind in game.kinds), kind)


@contextmanager
def running_hooks(kind: str, game_id: int) -> Iterator[None]:
    """Logs a bug in a game's code and raises it as a Fault, so that other games are still read."""
    try:
        yield
    except Exception as error:
        log.exception("The code of %s failed on game %d.", kind, game_id)
        raise Fault(f"The code of {kind} raised {error!r:.100} on game {game_id}.") from error
