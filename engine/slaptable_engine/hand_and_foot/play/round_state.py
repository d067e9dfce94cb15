"""A round in play: how a legal move carries it on."""

from itertools import zip_longest

from slaptable_engine.chance import Chance
from slaptable_engine.errors import IllegalMove
from slaptable_engine.hand_and_foot.cards import take_from_top
from slaptable_engine.hand_and_foot.play.deal import Deal
from slaptable_engine.hand_and_foot.play.going_out import all_closed
from slaptable_engine.hand_and_foot.play.layout import Event, Layout
from slaptable_engine.hand_and_foot.play.legal import legal_moves, merges
from slaptable_engine.hand_and_foot.play.moves import Move
from slaptable_engine.hand_and_foot.play.plays import after, takes
from slaptable_engine.hand_and_foot.play.turn import Turn


class RoundState(Layout):
    turn: Turn

    def __init__(self, deal: Deal, minimums: tuple[int, ...], chance: Chance) -> None:
        super().__init__(deal, chance)
        setup = self.setup
        self.minimums = minimums
        self.opened: set[int] = set()  # A seat is added at the end of its opening turn.
        # The seats whose second pile waits for a book.
        self.unearned = set(setup.seats if self.rules.earned_by != "none" else ())
        self.over = False
        self._partners = {seat: setup.partners(seat) for seat in setup.seats}
        self._teams = {seat: setup.team_of(seat) for seat in setup.seats}
        self._earlier: list[Turn] = []  # Taking a move back returns to the last of these.
        self.start_turn(setup.first_seat(deal.number))

    @property
    def to_move(self) -> int:
        """The seat on turn, or the partner whom they have asked."""
        seat = self.turn.seat
        return self._partners[seat][0] if self.turn.permission == "asked" else seat

    @property
    def can_take_back(self) -> bool:
        return bool(self._earlier) and not self.over and self.turn.permission != "asked"

    def legal_moves(self) -> list[Move]:
        """Lists every move but `take_back`. The list is empty only when the round is over."""
        return [] if self.over else legal_moves(self.turn)

    def completed(self, move: Move) -> Move:
        """A `take` that names no cards, filled in with the thriftiest way, if there is one."""
        if move.type == "take" and not move.lays:
            return next(takes(self.turn), move)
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
        before, following = self.turn, self.check(self.completed(move))
        self.events = []
        match move.type:
            case "draw":
                self._draw(following)
            case "discard":
                self._discard(following)
            case "play" | "take" | "close" | "merge":
                self._change_board(move, following)
            case "pick_up":
                self.turn = following
                self.events.append(Event("take", before.seat, number=before.cards_in_a_take))
                self._reveal(self._take_pile(before))
            case "done":
                self._end_turn()
            case "take_back":
                self.events.append(Event("take_back", before.seat))
                self._adopt(self._earlier.pop().but(permission=before.permission))
            case "ask" | "answer":
                self.events.append(Event(following.permission, self.to_move))
                self.turn = following

    def has_opened(self, seat: int) -> bool:
        if self.rules.boards == "shared":
            return bool(self.boards[self._teams[seat]])
        return seat in self.opened or (seat == self.turn.seat and self.turn.opened)

    def start_turn(self, seat: int) -> None:
        rules, team, partners = self.rules, self._teams[seat], self._partners[seat]
        shared = rules.boards == "shared"
        opened = bool(self.boards[team]) if shared else seat in self.opened
        self._earlier.clear()
        discards = self.discards
        self.turn = turn = Turn(
            rules,
            seat,
            "draw",
            self.hands[seat],
            self.boards[team],
            self.minimums[team - 1],
            opened,
            opened or shared,
            not self.feet[seat],
            "unasked" if rules.ask_partner and partners else "free",
            self._partners_in_foot(seat),
            discards[-1] if discards else None,
            len(discards),
            len(self.stock),
        )
        turn.unearned = seat in self.unearned
        if rules.barred or rules.pile_may_help or rules.pile_frozen != "never":
            turn.wild_in_pile, turn.spread = self.wild_in_pile, self.spread
            turn.barred = self.barred(team)
        if self._cards_to_come() < rules.draw:
            self.events.append(Event("stock_out", seat))
            self.over = True

    def _partners_in_foot(self, seat: int) -> bool:
        """Whether the seat's partners are in their feet, or the rules do not need that."""
        return not (self.rules.partners_in_foot and any(map(self.feet.get, self._partners[seat])))

    def _adopt(self, turn: Turn) -> None:
        self.turn = turn
        self.hands[turn.seat] = turn.hand
        self.boards[self._teams[turn.seat]] = turn.board

    def _draw(self, turn: Turn) -> None:
        self.turn = turn
        cards = self._from_stock(turn.seat, self.rules.draw)
        self.events.append(Event("draw", turn.seat, (), None, len(cards)))
        self._reveal(cards)

    def _change_board(self, move: Move, turn: Turn) -> None:
        before = self.turn
        self._earlier.append(before)
        self._adopt(turn)
        if move.type == "take":
            self.events.append(Event("take", turn.seat, number=before.cards_in_a_take))
        self._tell_changes(before, "merge" if move.type == "merge" else "play")
        if move.type == "take":
            self._reveal(self._take_pile(before)[1:])
        if before.unearned and not turn.unearned:
            self._earn_pile()
        if self.rules.barred and "book" in [event.type for event in self.events]:
            turn.barred = self.barred(self._teams[turn.seat])
        if turn.phase == "play" and not turn.hand:
            self._after_last_card()

    def _take_pile(self, turn: Turn) -> list[str]:
        """Removes the cards that a taker gets, and returns them with the top card first."""
        cards = take_from_top(self.discards, turn.cards_in_a_take)
        if count := turn.stock_in_a_take:
            self.events.append(Event("draw", turn.seat, number=count))
        return cards + self._from_stock(turn.seat, count)

    def _earn_pile(self) -> None:
        seat = self.turn.seat
        partners = self._partners[seat]
        for earner in (seat, *(partners if self.rules.earned_by == "team-book" else ())):
            self.unearned.discard(earner)
            self.events.append(Event("earned", earner))
            self._pick_up(earner, self._next_pile(earner))
        self.turn.partners_in_foot = self._partners_in_foot(seat)
        self._reveal([])

    def _tell_changes(self, before: Turn, how: str) -> None:
        seat = before.seat
        if not before.opened:
            self.events.append(Event("open", seat))
        earlier, board = before.board, self.turn.board
        if how == "merge":
            staying = {meld.id for meld in board}
            earlier = tuple(meld for meld in earlier if meld.id in staying)
        for was, meld in zip_longest(earlier, board):
            if was is meld:
                continue
            if cards := meld.cards[len(was.cards) if was else 0 :]:
                self.events.append(Event(how, seat, cards if how == "play" else (), meld))
            if meld.closed and not (was and was.closed):
                self.events.append(Event("book", seat, meld=meld))

    def _discard(self, turn: Turn) -> None:
        self._adopt(turn)
        self._earlier.clear()
        card = str(turn.top)
        self.discards.append(card)
        self.events.append(Event("discard", turn.seat, (card,)))
        if not turn.hand:
            self._after_last_card()
            if self.over:
                return
        if self.rules.boards == "joined" and turn.opened and not turn.joined:
            joining = self.turn.but(phase="merge", joined=True)
            if any(merges(joining)):
                self.turn = joining
                return
        self._end_turn()

    def _end_turn(self) -> None:
        seat = self.turn.seat
        if self.turn.opened:
            self.opened.add(seat)
        self.start_turn(self.setup.left_of(seat))

    def _after_last_card(self) -> None:
        """With an empty hand, pick up the next pile; with none left, go out."""
        turn, seat = self.turn, self.turn.seat
        if turn.in_foot:
            self._adopt(turn.but(board=all_closed(self.rules, turn.board)))
            self._tell_changes(turn, "play")
            self.events.append(Event("out", seat))
            self.over, self.went_out = True, seat
        else:
            self.events.append(Event("knee" if self.knees[seat] else "foot", seat))
            self._reveal(self._next_pile(seat))

    def _reveal(self, cards: list[str]) -> None:
        """Give the player on turn cards that they had not seen. Earlier moves become final."""
        turn, discards = self.turn, self.discards
        seat = turn.seat
        self._earlier.clear()
        self._pick_up(seat, cards, len(self.hands[seat]) + len(cards) if turn.owed else 2)
        turn.hand, turn.in_foot = self.hands[seat], not self.feet[seat]
        turn.top, turn.pile_size = discards[-1] if discards else None, len(discards)
