"""The referee alone, for any game: it puts each burst of presses in order."""

from collections import Counter
from collections.abc import Sequence

from slaptable_engine.chance import Chance
from slaptable_engine.errors import BadInput, IllegalMove
from slaptable_engine.fields import check_options, choice
from slaptable_engine.game import TABLE, Controls, GameType, Json, Move, Side, Standing
from slaptable_engine.hands_down import reading
from slaptable_engine.verdict import Lineup, Verdict
from slaptable_engine.words import counted

_SPOTLIGHTS = ("first", "last")  # a quiz asks who was first, Spoons who was last
_ACTIONS = ("clear", "spotlight", "undo")


class FreeReferee:
    def __init__(self, names: Sequence[str], spotlight: str) -> None:
        self._names = tuple(names)
        self._spotlight = spotlight
        self._bursts: list[tuple[int, Verdict]] = []  # those that stand, with their numbers
        self._firsts: Counter[int] = Counter()
        self._lasts: Counter[int] = Counter()
        self._contests = 0
        self._showing = False

    def apply(self, actor: int, action: Json, chance: Chance) -> Json:
        kind = reading.read_type(actor, action, len(self._names), _ACTIONS, ["verdict"])
        if kind == "verdict":
            return self._add(reading.read_verdict(action, len(self._names)))
        if actor != TABLE:
            raise IllegalMove("Only the table screen can do that.")
        if kind == "undo":
            return self._undo()
        if kind == "spotlight":
            self._spotlight = choice(action, "on", _SPOTLIGHTS)
        else:
            self._showing = False
        return {}

    def view(self, seat: int | None) -> Json:
        contest = None
        if self._bursts:
            number, verdict = self._bursts[-1]
            contest = {"number": number, "verdict": verdict.to_json(), "fresh": self._showing}
        players = [
            {"seat": each, "firsts": self._firsts[each], "lasts": self._lasts[each]}
            for each in self._seats
        ]
        return {"spotlight": self._spotlight, "contest": contest, "players": players}

    def ask(self, actor: int, question: Json) -> Json:
        raise BadInput("The free referee has no questions to answer.")

    def controls(self) -> Controls:
        lit: tuple[int, ...] = ()
        if self._showing:
            _, verdict = self._bursts[-1]
            lit = verdict.first if self._spotlight == "first" else verdict.last
        return Controls(
            Lineup(frozenset(self._seats)),
            next_tap=Move(TABLE, {"type": "clear"}) if self._showing else None,
            next_hold=Move(TABLE, {"type": "undo"}) if self._bursts else None,
            lamps=frozenset(lit),
        )

    def standing(self) -> Standing:
        sides = (
            Side(name, (seat,), self._firsts[seat]) for seat, name in enumerate(self._names, 1)
        )
        count = len(self._bursts)
        return Standing(False, tuple(sides), counted(count, "burst"))

    @property
    def _seats(self) -> range:
        return range(1, len(self._names) + 1)

    def _add(self, verdict: Verdict) -> Json:
        if verdict.kind != "burst":
            raise IllegalMove("Nobody is on turn, so there are no slaps or fakes.")
        self._contests += 1
        self._bursts.append((self._contests, verdict))
        self._firsts.update(verdict.first)
        self._lasts.update(verdict.last)
        self._showing = True
        return {"contest": self._contests}

    def _undo(self) -> Json:
        if not self._bursts:
            raise IllegalMove("There is nothing to undo.")
        number, verdict = self._bursts.pop()
        self._firsts.subtract(verdict.first)
        self._lasts.subtract(verdict.last)
        self._showing = False
        return {"undid": "verdict", "undoes_verdict": True, "contest": number}


def _settle(_players: int, options: Json) -> Json:
    check_options(options, ["spotlight"])
    return {"spotlight": choice(options, "spotlight", _SPOTLIGHTS, "first")}


GAME_TYPE = GameType(
    title="Free referee",
    players=range(1, 9),
    settle=_settle,
    start=lambda names, settings, _chance: FreeReferee(names, settings["spotlight"]),
)
