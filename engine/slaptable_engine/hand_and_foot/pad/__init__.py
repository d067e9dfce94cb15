"""Hand and Foot with real cards: the dealer's assistant and the score pad."""

from slaptable_engine.game import GameType
from slaptable_engine.hand_and_foot.options import settle_with_real_cards
from slaptable_engine.hand_and_foot.pad.score_pad import ScorePad, ScorePadVersion1
from slaptable_engine.hand_and_foot.rules.model import PLAYERS

__all__ = ["GAME_TYPE"]

GAME_TYPE = GameType(
    title="Hand and Foot",
    players=PLAYERS,
    settle=settle_with_real_cards,
    start=ScorePad,
    simultaneous=frozenset({"score", "correct", "grab"}),
    rules_version=2,
    earlier_rules={1: ScorePadVersion1},
)
