"""The deck, and the rulings that differ between families."""

from dataclasses import dataclass

from slaptable_engine.hands_down.wire import RulesView

JOKER = 20  # a card is its face value
HIGHEST = 10
PAIRS_OF_A_FACE = 2
HAND = 4
PLAYERS = range(2, 7)


@dataclass(frozen=True)
class Rules:
    highest_card: int = HIGHEST
    no_pair_costs_card: bool = True
    fake_ends_turn: bool = False

    @classmethod
    def of(cls, settings: RulesView) -> "Rules":
        return cls(
            settings["highest_card"], settings["no_pair_costs_card"], settings["fake_ends_turn"]
        )

    @property
    def pairs(self) -> int:
        return PAIRS_OF_A_FACE * self.highest_card

    @property
    def cards(self) -> int:
        return 2 * self.pairs + 1  # The odd card is the Joker.

    @property
    def deck(self) -> tuple[int, ...]:
        faces = range(1, self.highest_card + 1)
        return (*(face for face in faces for _ in range(2 * PAIRS_OF_A_FACE)), JOKER)

    def to_json(self) -> RulesView:
        return {
            "highest_card": self.highest_card,
            "no_pair_costs_card": self.no_pair_costs_card,
            "fake_ends_turn": self.fake_ends_turn,
        }


DECK = Rules().deck
