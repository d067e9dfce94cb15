"""A round in play: where every card is, and how a legal move carries it on."""

from typing import NamedTuple

from slaptable_engine.chance import Chance
from slaptable_engine.errors import IllegalMove
from slaptable_engine.hand_and_foot.cards import RANK_OF, WILDS, in_order
from slaptable_engine.hand_and_foot.deal import Deal
from slaptable_engine.hand_and_foot.going_out import all_closed
from slaptable_engine.hand_and_foot.legal import legal_moves, merges, takes
from slaptable_engine.hand_and_foot.melds import Meld
from slaptable_engine.hand_and_foot.moves import Move
from slaptable_engine.hand_and_foot.plays import after
from slaptable_engine.hand_and_foot.scoring import Score, Tally, score
from slaptable_engine.hand_and_foot.turn import Turn

_RED_THREES = frozenset(card for card, rank in RANK_OF.items() if rank == "red3")


class Event(NamedTuple):
    """Something that the whole table saw."""

    type: str
    seat: int
    cards: tuple[str, ...] = ()
    meld: Meld | None = None
    number: int = 0  # of cards, or of the round


class RoundState:
    turn: Turn

    def __init__(self, deal: Deal, minimums: tuple[int, ...], chance: Chance) -> None:
        seating = self.seating = deal.seating
        self.rules = seating.rules
        self.chance = chance
        self.minimums = minimums
        teams = range(1, seating.teams + 1)
        self.stock = list(deal.stock)  # the top card is last, in both piles
        self.discards: list[str] = []
        self.hands: dict[int, tuple[str, ...]] = dict.fromkeys(seating.seats, ())
        self.feet = {seat: tuple(foot) for seat, foot in deal.feet.items()}  # empty once picked up
        self.boards: dict[int, tuple[Meld, ...]] = dict.fromkeys(teams, ())
        self.red_threes: dict[int, tuple[str, ...]] = dict.fromkeys(teams, ())
        self.exact_grabs = {team: deal.exact_grabs(team) for team in teams}
        self.opened: set[int] = set()  # seats, from the end of their opening turn
        self.over = False
        self.went_out: int | None = None  # a seat
        self.events: list[Event] = []  # of the latest move
        self._partners = {seat: seating.partners(seat) for seat in seating.seats}
        self._earlier: list[Turn] = []  # what can be taken back
        if self.rules.upcard:
            self._turn_up()
        for seat in seating.seats:
            self._pick_up(seat, deal.hands[seat])
        self.start_turn(seating.first_seat(deal.number))

    @property
    def to_move(self) -> int:
        """The seat on turn, or the partner whom they have asked."""
        seat = self.turn.seat
        return self._partners[seat][0] if self.turn.permission == "asked" else seat

    @property
    def can_take_back(self) -> bool:
        return bool(self._earlier) and not self.over and self.turn.permission != "asked"

    def legal_moves(self) -> list[Move]:
        """Every step forward, so not `take_back`. Empty only when the round is over."""
        return [] if self.over else legal_moves(self.turn)

    def completed(self, move: Move) -> Move:
        """A `take` that names no cards, filled in with the thriftiest way, if there is one."""
        if move.type == "take" and not move.lays:
            return next(iter(takes(self.turn)), move)
        return move

    def check(self, move: Move) -> Turn:
        """Raise IllegalMove if `push` would. Changes nothing."""
        if self.over:
            raise IllegalMove("The round is over.")
        following = after(self.turn, move)
        if move.type == "take_back" and not self._earlier:
            raise IllegalMove("There is nothing to take back: a move that showed you cards stands.")
        return following

    def push(self, move: Move) -> None:
        """Play a move for the seat `to_move`."""
        move = self.completed(move)
        before, mover = self.turn, self.to_move
        following = self.check(move)
        self.events = []
        match move.type:
            case "draw":
                self._draw(following)
            case "discard":
                self._discard(following)
            case "done":
                self._end_turn()
            case "take_back":
                self.events.append(Event("take_back", mover))
                self._adopt(self._earlier.pop()._replace(permission=before.permission))
            case "ask" | "answer":
                self.events.append(Event(following.permission, mover))
                self.turn = following
            case _:
                self._change_board(move, following)

    def has_opened(self, seat: int) -> bool:
        if self.rules.boards == "shared":
            return bool(self.boards[self.seating.team_of(seat)])
        return seat in self.opened or (seat == self.turn.seat and self.turn.opened)

    def tally(self, team: int) -> Tally:
        seats = self.seating.seats_of(team)
        return Tally.of(
            self.boards[team],
            left=[card for seat in seats for card in self.hands[seat] + self.feet[seat]],
            went_out=self.went_out in seats,
            exact_grabs=self.exact_grabs[team],
            red_threes=len(self.red_threes[team]),
        )

    def scores(self) -> tuple[Score, ...]:
        """Each team's score, were the round to end now."""
        return tuple(score(self.rules, self.tally(team)) for team in self.boards)

    def start_turn(self, seat: int) -> None:
        rules, team, partners = self.rules, self.seating.team_of(seat), self._partners[seat]
        shared = rules.boards == "shared"
        opened = bool(self.boards[team]) if shared else seat in self.opened
        self._earlier.clear()
        self.turn = Turn(
            rules,
            seat,
            "draw",
            self.hands[seat],
            self.boards[team],
            self.minimums[team - 1],
            opened,
            joined=opened or shared,
            in_foot=not self.feet[seat],
            permission="unasked" if rules.ask_partner and partners else "free",
            partners_in_foot=not any(map(self.feet.__getitem__, partners)),
            top=self.discards[-1] if self.discards else None,
            pile_size=len(self.discards),
        )
        if self._cards_to_come() < rules.draw:
            self.events.append(Event("stock_out", seat))
            self.over = True

    def _adopt(self, turn: Turn) -> None:
        self.turn = turn
        self.hands[turn.seat] = turn.hand
        self.boards[self.seating.team_of(turn.seat)] = turn.board

    def _draw(self, turn: Turn) -> None:
        self.turn = turn
        cards = self._from_stock(turn.seat, self.rules.draw)
        self.events.append(Event("draw", turn.seat, number=len(cards)))
        self._reveal(cards)

    def _change_board(self, move: Move, turn: Turn) -> None:
        before = self.turn
        self._earlier.append(before)
        self._adopt(turn)
        if move.type == "take":
            self.events.append(Event("take", turn.seat, number=before.cards_in_a_take))
        self._tell_changes(before, "merge" if move.type == "merge" else "play")
        if move.type == "take":
            self._reveal([self.discards.pop() for _ in range(before.cards_in_a_take)][1:])
        if turn.phase == "play":
            self._after_last_card()

    def _tell_changes(self, before: Turn, how: str) -> None:
        seat = before.seat
        if not before.opened:
            self.events.append(Event("open", seat))
        earlier = {meld.id: meld for meld in before.board}
        for meld in self.turn.board:
            was = earlier.get(meld.id)
            if was is meld:
                continue
            if cards := meld.cards[len(was.cards) if was else 0 :]:
                self.events.append(Event(how, seat, cards if how == "play" else (), meld))
            if meld.closed and not (was and was.closed):
                self.events.append(Event("book", seat, meld=meld))

    def _discard(self, turn: Turn) -> None:
        self._adopt(turn)
        self._earlier.clear()
        self.discards.append(str(turn.top))
        self.events.append(Event("discard", turn.seat, (str(turn.top),)))
        self._after_last_card()
        if self.over:
            return
        if self.rules.boards == "joined" and turn.opened and not turn.joined:
            joining = self.turn._replace(phase="merge", joined=True)
            if merges(joining):
                self.turn = joining
                return
        self._end_turn()

    def _end_turn(self) -> None:
        if self.turn.opened:
            self.opened.add(self.turn.seat)
        self.start_turn(self.seating.left_of(self.turn.seat))

    def _after_last_card(self) -> None:
        """With an empty hand, pick up the foot; with an empty foot, go out."""
        turn, seat = self.turn, self.turn.seat
        if turn.hand:
            return
        if turn.in_foot:
            self._adopt(turn._replace(board=all_closed(self.rules, turn.board)))
            self._tell_changes(turn, "play")
            self.events.append(Event("out", seat))
            self.over, self.went_out = True, seat
        else:
            foot, self.feet[seat] = self.feet[seat], ()
            self.events.append(Event("foot", seat))
            self._reveal(list(foot))

    def _reveal(self, cards: list[str]) -> None:
        """Give the player on turn cards that they had not seen. What went before now stands."""
        seat = self.turn.seat
        self._earlier.clear()
        self._pick_up(seat, cards)
        self.turn = self.turn._replace(
            hand=self.hands[seat],
            in_foot=not self.feet[seat],
            top=self.discards[-1] if self.discards else None,
            pile_size=len(self.discards),
        )

    def _pick_up(self, seat: int, cards: list[str]) -> None:
        hand = [*self.hands[seat], *cards]
        while self.rules.red_three_laid is not None and not _RED_THREES.isdisjoint(hand):
            # With no card to replace it, a player still needs one to discard and one to keep.
            if len(hand) <= 2 and not self._cards_to_come():
                break
            three = next(card for card in hand if card in _RED_THREES)
            hand.remove(three)
            self.red_threes[self.seating.team_of(seat)] += (three,)
            self.events.append(Event("red_three", seat, (three,)))
            hand += self._from_stock(seat, min(1, self._cards_to_come()))
        self.hands[seat] = tuple(in_order(hand))

    def _cards_to_come(self) -> int:
        return len(self.stock) + (max(0, len(self.discards) - 1) if self.rules.reshuffle else 0)

    def _from_stock(self, seat: int, count: int) -> list[str]:
        if len(self.stock) < count:
            self.stock = self.chance.shuffled(self.stock + self.discards[:-1])
            del self.discards[:-1]
            self.events.append(Event("reshuffle", seat))
        return [self.stock.pop() for _ in range(count)]

    def _turn_up(self) -> None:
        """Start the discard pile, burying wilds and red 3s at the bottom of the stock."""
        for _ in range(len(self.stock)):
            card = self.stock.pop()
            if RANK_OF[card] not in (*WILDS, "red3"):
                self.discards.append(card)
                return
            self.stock.insert(0, card)
