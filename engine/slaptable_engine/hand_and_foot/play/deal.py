"""The deal: shuffle, grab, count out two piles, pass them, and choose which is the hand."""

from slaptable_engine.chance import Chance
from slaptable_engine.errors import IllegalMove
from slaptable_engine.hand_and_foot.cards import (
    MELD_RANK_OF,
    NATURALS,
    THREE,
    new_decks,
    take_from_top,
)
from slaptable_engine.hand_and_foot.play.wire import DealPhase
from slaptable_engine.hand_and_foot.rules.table_setup import TableSetup

GRAB_BLUR = 3  # A grab is off by this many cards at most, and exact one time in four.

_SHOWN = {"none": (), "top": (-1,), "bottom": (0,), "both": (-1, 0)}
_HEIGHT = {rank: height for height, rank in enumerate(("2", THREE, *NATURALS, "joker"))}


class Deal:
    def __init__(self, setup: TableSetup, number: int, chance: Chance) -> None:
        self.setup = setup = setup.in_round(number)
        rules = setup.rules
        self.number = number
        self.stock = chance.shuffled(new_decks(setup.decks, rules.jokers))
        self.grabs: dict[int, int] = {}  # how many cards each seat came up with
        self.chosen: set[int] = set()
        self.hands: dict[int, list[str]] = {}
        self.knees: dict[int, list[str]] = {}
        self.feet: dict[int, list[str]] = {}
        # A grab that is short or over is made up from the stock, so it decides only the bonus.
        for seat in setup.seats:
            hand_goes_to, foot_goes_to = setup.receivers(seat, number)
            self.hands[hand_goes_to] = take_from_top(self.stock, rules.hand_size)
            self.feet[foot_goes_to] = take_from_top(self.stock, rules.foot_size)
            self.knees[seat] = take_from_top(self.stock, rules.knee_size or 0)

    @property
    def phase(self) -> DealPhase | None:
        """What the table is waiting for: "grab", "choose", or nothing."""
        rules, players = self.setup.rules, self.setup.players
        if rules.exact_grab_bonus and len(self.grabs) < players:
            return "grab"
        return "choose" if rules.choose_hand and len(self.chosen) < players else None

    @property
    def waiting_for(self) -> list[int]:
        done = self.grabs if self.phase == "grab" else self.chosen
        return [seat for seat in self.setup.seats if self.phase and seat not in done]

    def exact_grabs(self, team: int) -> int:
        exact = self.setup.rules.grab_size
        return sum(self.grabs.get(seat) == exact for seat in self.setup.seats_of(team))

    def grab(self, seat: int, depth: int, chance: Chance) -> int:
        """Cut about `depth` cards from the stock. Returns how many came."""
        if self.phase != "grab" or seat in self.grabs:
            raise IllegalMove("You have no grab to make now.")
        blur = chance.below(GRAB_BLUR + 1) - chance.below(GRAB_BLUR + 1)
        self.grabs[seat] = max(1, depth + blur)
        return self.grabs[seat]

    def shown(self, seat: int, pile: int) -> list[str]:
        """What a seat may see of one of the two piles that it chooses between."""
        cards = (self.hands if pile == 1 else self.feet)[seat]
        return [cards[at] for at in _SHOWN[self.setup.rules.cards_shown]]

    def may_choose(self, seat: int, pile: int) -> bool:
        wanted = self.setup.rules.hand_is
        if wanted == "any":
            return True
        this, other = (_HEIGHT[MELD_RANK_OF[self.shown(seat, n)[0]]] for n in (pile, 3 - pile))
        return this >= other if wanted == "higher" else this <= other

    def choose(self, seat: int, pile: int) -> None:
        """Take pile 1 or pile 2 as the hand."""
        if self.phase != "choose" or seat in self.chosen:
            raise IllegalMove("You have no piles to choose between now.")
        if not self.may_choose(seat, pile):
            raise IllegalMove(f"Your hand is the pile with the {self.setup.rules.hand_is} card.")
        if pile == 2:
            self.hands[seat], self.feet[seat] = self.feet[seat], self.hands[seat]
        self.chosen.add(seat)
