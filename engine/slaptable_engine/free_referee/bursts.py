"""The free referee judges each burst of presses, and tallies who was first and last."""

from collections import Counter
from collections.abc import Sequence
from typing import get_args

from slaptable_engine.chance import Chance
from slaptable_engine.errors import IllegalMove
from slaptable_engine.fields import choice
from slaptable_engine.free_referee.options import Settings, Spotlight
from slaptable_engine.free_referee.wire import Action, Burst, Player, Result, State
from slaptable_engine.game import TABLE, Act, Controls, Game, Side, Standing
from slaptable_engine.referee.verdict import Lineup, Verdict
from slaptable_engine.words import counted

_ACTIONS = ("clear", "spotlight", "undo")


class FreeReferee(Game[State, Action]):
    def __init__(self, names: Sequence[str], settings: Settings, _chance: Chance) -> None:
        self._names = tuple(names)
        self._spotlight = settings["spotlight"]
        self._bursts: list[tuple[int, Verdict]] = []  # Each has its number. Undo removes one.
        self._firsts: Counter[int] = Counter()
        self._lasts: Counter[int] = Counter()
        self._contests = 0
        self._showing = False
        self._undone: tuple[int, Verdict] | None = None

    def apply(self, actor: int, action: Action, chance: Chance) -> Result:
        kind = choice(action, "type", _ACTIONS)
        if actor != TABLE:
            raise IllegalMove("Only the table screen can do that.")
        if kind == "undo":
            return self._undo()
        if kind == "spotlight":
            self._spotlight = choice(action, "on", get_args(Spotlight))
        else:
            self._showing = False
        self._undone = None
        return {}

    def view(self, seat: int | None) -> State:
        players: list[Player] = [
            {"seat": each, "firsts": self._firsts[each], "lasts": self._lasts[each]}
            for each in self._seats
        ]
        return {
            "spotlight": self._spotlight,
            "contest": _burst(*self._bursts[-1], self._showing) if self._bursts else None,
            "players": players,
            "undone": _burst(*self._undone, fresh=False) if self._undone else None,
        }

    def controls(self) -> Controls[Action]:
        lit: tuple[int, ...] = ()
        if self._showing:
            _, verdict = self._bursts[-1]
            lit = verdict.first if self._spotlight == "first" else verdict.last
        return Controls(
            Lineup(frozenset(self._seats)),
            next_tap=Act(TABLE, {"type": "clear"}) if self._showing else None,
            next_hold=Act(TABLE, {"type": "undo"}) if self._bursts else None,
            lamps=frozenset(lit),
            handicaps=self._spotlight == "last",
        )

    def standing(self) -> Standing:
        """The score is the tally of firsts or of lasts, whichever the spotlight shows."""
        tally = self._firsts if self._spotlight == "first" else self._lasts
        sides = (Side(name, (seat,), tally[seat]) for seat, name in enumerate(self._names, 1))
        bursts = counted(len(self._bursts), "burst")
        return Standing(False, tuple(sides), f"Times {self._spotlight}, in {bursts}")

    @property
    def _seats(self) -> range:
        return range(1, len(self._names) + 1)

    def judge(self, verdict: Verdict, chance: Chance) -> Result:
        if verdict.kind != "burst":
            raise IllegalMove("Nobody is on turn, so there are no slaps or fakes.")
        self._contests += 1
        self._bursts.append((self._contests, verdict))
        self._firsts.update(verdict.first)
        self._lasts.update(verdict.last)
        self._showing, self._undone = True, None
        return {"contest": self._contests}

    def _undo(self) -> Result:
        if not self._bursts:
            raise IllegalMove("There is nothing to undo.")
        number, verdict = self._undone = self._bursts.pop()
        self._firsts.subtract(verdict.first)
        self._lasts.subtract(verdict.last)
        self._showing = False
        return {"undid": "verdict", "undoes_verdict": True, "contest": number}


def _burst(number: int, verdict: Verdict, fresh: bool) -> Burst:
    return {"number": number, "verdict": verdict.to_json(), "fresh": fresh}
