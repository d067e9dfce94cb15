"""What is chosen before a game of Hands Down starts, with real cards or dealt."""

from dataclasses import replace
from typing import Annotated

from typing_extensions import TypedDict

from slaptable_engine.errors import BadInput
from slaptable_engine.forms import Asking, Choice, Form, Number, Offer, Switch, everybody
from slaptable_engine.hands_down.rules import HIGHEST, PLAYERS, Rules

_FEWEST_FACES = 3


def _starters(asking: Asking) -> list[Offer]:
    """People choose who starts. The value is the dealer, who sits on that player's right."""
    seats = len(asking.players)
    if seats not in PLAYERS:
        raise BadInput(f"Hands Down is for {PLAYERS[0]} to {PLAYERS[-1]} players, not {seats}.")
    return [replace(offer, value=before or seats) for before, offer in enumerate(everybody(asking))]


def _fewest_faces(asking: Asking) -> int:
    """The four cards of each face are enough for one hand."""
    return max(len(asking.players), _FEWEST_FACES)


class Settings(TypedDict):
    dealer: Annotated[int, Choice("Who starts", _starters, help="The player on their right deals.")]
    highest_card: Annotated[
        int,
        Number(
            "Deck",
            _fewest_faces,
            HIGHEST,
            words=lambda highest: f"1 to {highest}: {len(Rules(highest).deck)} cards",
            default=Rules.highest_card,
            help="Four of each, and the Joker. Fewer make a shorter game.",
            remembered=True,
        ),
    ]
    no_pair_costs_card: Annotated[
        bool,
        Switch(
            "A slap with no pair costs a card", default=Rules.no_pair_costs_card, remembered=True
        ),
    ]
    fake_ends_turn: Annotated[
        bool, Switch("A fake ends the turn", default=Rules.fake_ends_turn, remembered=True)
    ]


settle = Form(Settings)
