"""The score pad, driven as the table drives it."""

from slaptable_engine.catalog import game_type
from slaptable_engine.game import TABLE

NAMES = ("Ana", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hal")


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
        return self.game.apply(actor, {"type": kind, **fields}, None)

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
                self.score(team, bonus=total)
        return self

    def slap(self, seat):
        self._play(self.game.controls().paddles.get(seat))

    def next(self, hold=False):
        controls = self.game.controls()
        self._play(controls.next_hold if hold else controls.next_tap)

    def _play(self, move):
        if move:
            self.game.apply(move.actor, move.action, None)
