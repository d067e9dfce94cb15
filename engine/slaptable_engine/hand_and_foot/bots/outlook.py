"""What the expert makes of its view: how long the round has left, and what melds may become."""

from collections import Counter
from functools import cached_property
from math import comb
from typing import NamedTuple

from slaptable_engine.hand_and_foot.cards import RANK_OF, RANKS, THREES, copies
from slaptable_engine.hand_and_foot.play.moves import Move
from slaptable_engine.hand_and_foot.play.views import melds_in, turn_in
from slaptable_engine.hand_and_foot.play.wire import DealtState
from slaptable_engine.hand_and_foot.rules.books import Book, shortfall
from slaptable_engine.hand_and_foot.rules.melds import WILD, Meld
from slaptable_engine.hand_and_foot.rules.model import Rules
from slaptable_engine.hand_and_foot.rules.wire import BookKind
from slaptable_engine.hand_and_foot.scoring.score import (
    Tally,
    book_points,
    books_in,
    left_points,
    score,
)

_SHED_A_TURN = 2  # cards by which an opponent's hand and foot shrink
_TURNS_A_BOOK = 3  # An opposing team takes about this long to make a book.
_FARTHEST_TURNS = 12
_HURRY_TURNS = 1.5
_TURNS_TO_THE_FOOT = 4
_EARNING_BOOK = 200  # These points are added for a book that brings the next pile.
_NEEDED_BOOK = 150  # These points are added for a book that the team needs to go out.


class Advice(NamedTuple):
    move: Move
    reason: str


class Outlook:
    def __init__(self, view: DealtState, rules: Rules) -> None:
        self.view = view
        self.rules = rules
        self.turn = turn_in(view, rules)
        self.held = Counter(RANK_OF[card] for card in self.turn.hand)
        self.seats = view["seats"]
        self.team = self.seats[self.turn.seat - 1]["team"]
        self.boards = {team["team"]: melds_in(team) for team in view["teams"]}
        self.partners = [
            seat
            for seat in self.seats
            if seat["team"] == self.team and seat["seat"] != self.turn.seat
        ]
        self.short = shortfall(rules, books_in(self.turn.board))
        self._promises: dict[tuple[BookKind, str, int], float] = {}

    @cached_property
    def unseen(self) -> Counter[str]:
        """By rank, the cards that are neither on the table nor in this hand."""
        counts = Counter({r: copies(r, self.view["decks"], self.rules.jokers) for r in RANKS})
        counts.subtract(self.held)
        counts.subtract(
            RANK_OF[c] for board in self.boards.values() for m in board for c in m.cards
        )
        counts["red3"] -= sum(len(team["red_threes"]) for team in self.view["teams"])
        return +counts

    @cached_property
    def turns_left(self) -> float:
        """A guess at this player's turns before an opponent goes out or the cards run out."""
        view, rules = self.view, self.rules
        if rules.reshuffle:
            supply = (view["stock"] + view["pile"]["size"]) / (rules.draw - 1)
        else:
            supply = view["stock"] / rules.draw
        guesses = [supply / len(self.seats), _FARTHEST_TURNS]
        for seat in self.seats:
            if seat["team"] != self.team:
                lacking = shortfall(rules, books_in(self.boards[seat["team"]])).books
                shedding = (seat["cards"] + seat["knee"] + seat["foot"]) / _SHED_A_TURN
                guesses.append(max(shedding, lacking * _TURNS_A_BOOK))
        return float(min(guesses))

    @property
    def playable(self) -> int:
        """Short of going out, a player in the foot keeps one card to discard and one to hold."""
        return max(0, len(self.turn.hand) - 2 * self.turn.keeps_a_card)

    @property
    def next_pile(self) -> str:
        return "knee" if self.seats[self.turn.seat - 1]["knee"] else "foot"

    @property
    def hurried(self) -> bool:
        return self.turns_left < _HURRY_TURNS

    @cached_property
    def _share_to_come(self) -> float:
        """The chance that any one unseen card reaches this team in time."""
        cards = self.turns_left * self.rules.draw * (1 + len(self.partners))
        feet = sum(seat["knee"] + seat["foot"] for seat in self.seats if seat["team"] == self.team)
        cards += feet * min(1, self.turns_left / _TURNS_TO_THE_FOOT)
        return float(min(0.9, cards / max(1, self.unseen.total())))

    def chance_of(self, rank: str, needed: int) -> float:
        """The chance that the team gets `needed` more cards of this rank."""
        out = self.unseen["2"] + self.unseen["joker"] if rank == WILD else self.unseen[rank]
        p = self._share_to_come
        fewer = range(min(needed, out + 1))
        return 1 - sum(comb(out, k) * p**k * (1 - p) ** (out - k) for k in fewer)

    def bonus(self, kind: BookKind, rank: str) -> float:
        """A book's bonus, and something more if the team needs it to go out."""
        needed = getattr(self.short, kind) or rank in self.short.ranks
        needed = needed or (kind == "clean" and rank in self.short.clean_ranks)
        points = book_points(self.rules, Book(kind, rank)) + _NEEDED_BOOK * bool(needed)
        return points + _EARNING_BOOK * self.turn.unearned

    @cached_property
    def prized(self) -> list[str]:
        """The ranks whose book is worth far more than others, even when it is dirty."""
        usual = max(1, 2 * self.rules.dirty_book)
        special = self.rules.books_by_rank.items()
        return [rank for rank, bonus in special if bonus.get("dirty", 0) >= usual]

    def promise(self, meld: Meld) -> float:
        """The bonus that a meld can be expected to earn."""
        kind, rank, missing = key = meld.kind, meld.rank, self.rules.book_size - len(meld.cards)
        if key not in self._promises:
            chance = self.chance_of(rank, missing) if missing > 0 else 1
            self._promises[key] = self.bonus(kind, rank) * chance
        return self._promises[key]

    def lead_on_going_out(self, board: tuple[Meld, ...], seat: int) -> tuple[float, bool]:
        """Returns the team's likely lead if `seat` went out now, and whether the game ends."""
        rules, totals = self.rules, {}
        for team, entry in enumerate(self.view["teams"], 1):
            mine = team == self.team
            tally = Tally.of(
                board if mine else self.boards[team],
                went_out=mine,
                red_threes=len(entry["red_threes"]),
            )
            held = sum(self._held_points(s) for s in entry["seats"] if s != seat)
            held = 0 if mine and rules.out_is_spared else held
            totals[team] = self.view["sheet"]["totals"][team - 1] + score(rules, tally).total + held
        last_round = rules.rounds is not None and self.view["round"] >= rules.rounds
        ends = last_round or (rules.target is not None and max(totals.values()) >= rules.target)
        return totals.pop(self.team) - max(totals.values()), ends

    def _held_points(self, seat: int) -> float:
        """Estimates a seat's left-over points. 3s are soon discarded, so a hand has none."""
        entry = self.seats[seat - 1]
        worth = {rank: left_points(self.rules, rank) * n for rank, n in self.unseen.items()}
        cards = max(1, self.unseen.total())
        in_hand = sum(points for rank, points in worth.items() if rank not in THREES) / cards
        in_piles = (entry["knee"] + entry["foot"]) * sum(worth.values()) / cards
        return float(entry["cards"] * in_hand + in_piles)
