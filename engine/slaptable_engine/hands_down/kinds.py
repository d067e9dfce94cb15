"""The two ways to play Hands Down."""

from collections.abc import Sequence

from slaptable_engine.game import Chance, GameType
from slaptable_engine.hands_down.bots import BOTS
from slaptable_engine.hands_down.dealt import DealtGame
from slaptable_engine.hands_down.options import Settings, settle
from slaptable_engine.hands_down.rules import PLAYERS, Rules
from slaptable_engine.hands_down.tracker import Tracker, TrackerVersion1


def _track(names: Sequence[str], stored: Settings, _chance: Chance) -> Tracker:
    return Tracker(names, **stored)


def _deal(names: Sequence[str], stored: Settings, chance: Chance) -> DealtGame:
    return DealtGame(names, chance.shuffled(Rules.of(stored).deck), **stored)


def _pass_the_deal(players: int, settings: Settings) -> Settings:
    return {**settings, "dealer": settings["dealer"] % players + 1}


REAL_CARDS = GameType(
    title="Hands Down",
    players=PLAYERS,
    settle=settle,
    start=_track,
    simultaneous=frozenset({"faces"}),
    rematch=_pass_the_deal,
    handicaps=lambda _settings: True,
    rules_version=2,
    earlier_rules={1: lambda names, stored, _chance: TrackerVersion1(names, **stored)},
)

DEALT = GameType(
    title="Hands Down",
    players=PLAYERS,
    settle=settle,
    start=_deal,
    dealt=True,
    bots=BOTS,
    default_bot="casual",
    need_armed=frozenset({"lunge", "end_turn"}),
    rematch=_pass_the_deal,
    handicaps=lambda _settings: True,
)
