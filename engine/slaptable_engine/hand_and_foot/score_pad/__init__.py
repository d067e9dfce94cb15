"""Hand and Foot with real cards: the dealer's assistant and the score pad."""

from slaptable_engine.game import GameType
from slaptable_engine.hand_and_foot.rules import PLAYERS
from slaptable_engine.hand_and_foot.score_pad.pad import ScorePad
from slaptable_engine.hand_and_foot.settings import settle

__all__ = ["GAME_TYPE"]

GAME_TYPE = GameType(
    title="Hand and Foot",
    players=PLAYERS,
    settle=settle,
    start=lambda names, settings, _chance: ScorePad(names, settings),
    simultaneous=frozenset({"score", "correct", "grab"}),
)
