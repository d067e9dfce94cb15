"""The deal: shuffle, grab, count out two piles, pass them, and choose which is the hand."""

from slaptable_engine.chance import Chance
from slaptable_engine.errors import IllegalMove
from slaptable_engine.hand_and_foot.cards import new_decks
from slaptable_engine.hand_and_foot.seating import Seating

GRAB_BLUR = 3  # cards either way: a perfect cut is exact one time in four


class Deal:
    def __init__(self, seating: Seating, number: int, chance: Chance) -> None:
        rules = seating.rules
        self.seating = seating
        self.number = number
        self.stock = chance.shuffled(new_decks(seating.decks, rules.jokers))
        self.grabs: dict[int, int] = {}  # how many cards each seat came up with
        self.chosen: set[int] = set()
        self.hands: dict[int, list[str]] = {}
        self.feet: dict[int, list[str]] = {}
        # A grab that is short or over is made up from the stock, so it decides only the bonus.
        for seat in seating.seats:
            hand_goes_to, foot_goes_to = seating.receivers(seat, number)
            self.hands[hand_goes_to] = [self.stock.pop() for _ in range(rules.hand_size)]
            self.feet[foot_goes_to] = [self.stock.pop() for _ in range(rules.foot_size)]

    @property
    def phase(self) -> str | None:
        """What the table is waiting for: "grab", "choose", or nothing."""
        rules, players = self.seating.rules, self.seating.players
        if rules.exact_grab_bonus and len(self.grabs) < players:
            return "grab"
        return "choose" if rules.choose_hand and len(self.chosen) < players else None

    @property
    def waiting_for(self) -> list[int]:
        done = self.grabs if self.phase == "grab" else self.chosen
        return [seat for seat in self.seating.seats if self.phase and seat not in done]

    def exact_grabs(self, team: int) -> int:
        exact = self.seating.rules.grab_size
        return sum(self.grabs.get(seat) == exact for seat in self.seating.seats_of(team))

    def grab(self, seat: int, depth: int, chance: Chance) -> int:
        """Cut about `depth` cards from the stock. Returns how many came."""
        if self.phase != "grab" or seat in self.grabs:
            raise IllegalMove("You have no grab to make now.")
        blur = chance.below(GRAB_BLUR + 1) - chance.below(GRAB_BLUR + 1)
        self.grabs[seat] = max(1, depth + blur)
        return self.grabs[seat]

    def choose(self, seat: int, pile: int) -> None:
        """Take pile 1 or pile 2, unseen, as the hand."""
        if self.phase != "choose" or seat in self.chosen:
            raise IllegalMove("You have no piles to choose between now.")
        if pile == 2:
            self.hands[seat], self.feet[seat] = self.feet[seat], self.hands[seat]
        self.chosen.add(seat)
