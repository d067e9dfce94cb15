"""Every kind of game. The names are stored with games and name their pages, so they stay."""

from importlib import import_module
from threading import RLock

from slaptable_engine.errors import BadInput
from slaptable_engine.game import GameType

# Loaded on first use: a table starts without the games that it is not playing.
KINDS = {
    "free-referee": "hands_down.free_referee",
    "hands-down": "hands_down.tracker",
    "hands-down-dealt": "hands_down.dealt",
    "hand-and-foot": "hand_and_foot.score_pad",
    "hand-and-foot-dealt": "hand_and_foot.dealt",
}
_loading = RLock()  # two threads that import from one new package can each get half of it


def game_type(kind: str) -> GameType:
    if kind not in KINDS:
        raise BadInput(f"There is no game called {kind[:40]!r}. Choose from: {', '.join(KINDS)}.")
    with _loading:
        found: GameType = import_module(f"slaptable_engine.{KINDS[kind]}").GAME_TYPE
    return found
