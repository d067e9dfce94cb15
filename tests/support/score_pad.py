"""The score pad, driven as the table drives it."""

from collections import Counter
from random import Random

from slaptable_engine.chance import Chance
from slaptable_engine.game import TABLE
from slaptable_engine.hand_and_foot.pad.counters import counters_for
from slaptable_engine.hand_and_foot.rules.books import Book
from tests.support.catalog import game_type

NAMES = ("Ana", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hal")
LIVE = Chance(Random(0))  # The pad draws no luck, but asks whether a move is being replayed.


class Pad:
    def __init__(self, players=4, **options):
        kind = game_type("hand-and-foot")
        self.game = kind.start(NAMES[:players], kind.settle(players, options), None)

    @property
    def state(self):
        return self.game.view(None)

    @property
    def round(self):
        return self.state["round"]

    @property
    def totals(self):
        return self.state["sheet"]["totals"]

    def act(self, kind, actor=TABLE, **fields):
        return self.game.apply(actor, {"type": kind, **fields}, LIVE)

    def sum(self, team=1, **entry):
        question = {"type": "sum", "round": self.round["number"], "team": team, "entry": entry}
        return self.game.ask(TABLE, question)

    def score(self, team, overrule=False, **entry):
        self.act("score", round=self.round["number"], team=team, entry=entry, overrule=overrule)

    def correct(self, number, team, **entry):
        self.act("correct", round=number, team=team, entry=entry)

    def rounds(self, *rounds):
        """Whole rounds, each as a total for every team."""
        for totals in rounds:
            for team, total in enumerate(totals, 1):
                self.score(team, overrule=total < 0, bonus=total)
        return self

    def slap(self, seat):
        self._play(self.game.controls().paddles.get(seat))

    def next(self, hold=False):
        controls = self.game.controls()
        self._play(controls.next_hold if hold else controls.next_tap)

    def _play(self, move):
        if move:
            self.game.apply(move.actor, move.action, LIVE)


def counted(rules, tally):
    """A team's cards as somebody would count them on the pad's tiles."""
    counters = counters_for(rules)
    melded, left = Counter(tally.melded), Counter(tally.left)
    if rules.threes_melded == "for-books":
        melded, left = melded - Counter(tally.open_threes), left + Counter(tally.open_threes)
    tiles = {counter.book: key for key, counter in counters["books"].items()}

    def tile(book):
        plain = Book(book.kind, length=rules.book_size * bool(book.length))
        return tiles.get(book) or tiles[plain]

    def by_tile(line, cards):
        return {key: sum(cards[r] for r in each.ranks) for key, each in counters[line].items()}

    bonus = {"exact_grabs": tally.exact_grabs, "red_threes": tally.red_threes}
    return {
        "books": dict(Counter(map(tile, Counter(tally.books).elements()))),
        "cards": by_tile("cards", melded),
        "left": by_tile("left", left),
        "bonus": {key: count for key, count in bonus.items() if count},
        "went_out": tally.went_out,
    }


def assert_pad_agrees(rules, game, number=1):
    """A finished round scores the same on the pad, counted or typed, and raises no doubt."""
    pad = Pad(game.setup.players, rules=rules, teams=game.setup.teams)
    pad.rounds(*[[0] * game.setup.teams] * (number - 1))
    for team, score in enumerate(game.scores(), 1):
        entry = counted(game.rules, game.tally(team))
        for each in (entry, entry | score._asdict()):
            answer = pad.sum(team, **each)
            assert (answer["score"], answer["doubts"]) == (score.to_json(), [])
        pad.score(team, **entry)
