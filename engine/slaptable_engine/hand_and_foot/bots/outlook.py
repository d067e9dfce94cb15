"""What a bot makes of its seat's view: the cards that are unseen, and the time that is left."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

from slaptable_engine.hand_and_foot.cards import RANK_OF, RANKS, WILDS, copies
from slaptable_engine.hand_and_foot.play.moves import Move
from slaptable_engine.hand_and_foot.play.views import melds_in, turn_in
from slaptable_engine.hand_and_foot.play.wire import DealtSeat, DealtState
from slaptable_engine.hand_and_foot.rules.books import shortfall
from slaptable_engine.hand_and_foot.rules.model import Rules
from slaptable_engine.hand_and_foot.scoring.score import books_in

_SHED_A_TURN = 3  # A player's hand and foot shrink by about this many cards.
_TURNS_A_BOOK = 2  # A player takes at least this long to make a book.
_LAST_TURNS = 2.6  # A player with few cards still waits about this long for the right ones.


class Advice(NamedTuple):
    move: Move
    reason: str = ""


class Outlook:
    def __init__(self, view: DealtState, rules: Rules) -> None:
        self.view = view
        self.rules = rules
        self.turn = turn_in(view, rules)
        self.held = Counter(RANK_OF[card] for card in self.turn.hand)
        self.wilds = sum(self.held[wild] for wild in WILDS)
        self.seats = view["seats"]
        self.me = self.seats[self.turn.seat - 1]
        self.team = self.me["team"]
        self.partners = [seat for seat in self.seats_of(self.team) if seat is not self.me]
        self.boards = {team["team"]: melds_in(team) for team in view["teams"]}
        self.short = shortfall(rules, books_in(self.turn.board))

    def seats_of(self, team: int) -> list[DealtSeat]:
        return [seat for seat in self.seats if seat["team"] == team]

    @property
    def next_pile(self) -> str:
        return "knee" if self.me["knee"] else "foot"

    @property
    def playable(self) -> int:
        """Short of going out, a player in the foot keeps one card to discard and one to hold."""
        return max(0, len(self.turn.hand) - 2 * self.turn.keeps_a_card)

    @cached_property
    def unseen(self) -> Counter[str]:
        """Counts, by rank, the cards that are neither on a board nor in this hand."""
        counts = Counter({r: copies(r, self.view["decks"], self.rules.jokers) for r in RANKS})
        laid = (card for board in self.boards.values() for meld in board for card in meld.cards)
        counts["red3"] -= sum(len(team["red_threes"]) for team in self.view["teams"])
        return counts - self.held - Counter(map(RANK_OF.__getitem__, laid))

    @cached_property
    def turns_left(self) -> float:
        """Guesses this player's further turns, until somebody goes out or the cards run out."""
        view, rules = self.view, self.rules
        if rules.reshuffle:
            supply = (view["stock"] + view["pile"]["size"]) / (rules.draw - 1)
        else:
            supply = view["stock"] / rules.draw
        return min(supply // len(self.seats), *map(self._turns_to_go_out, self.boards))

    def _turns_to_go_out(self, team: int) -> float:
        seats = self.seats_of(team)
        lacking = shortfall(self.rules, books_in(self.boards[team])).books
        cards = sum(seat["cards"] + seat["knee"] + seat["foot"] for seat in seats)
        return max(cards / _SHED_A_TURN, lacking * _TURNS_A_BOOK) / len(seats) + _LAST_TURNS
