"""A round being entered on the paddles, while phones may enter, correct or undo it too."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from slaptable.games import Playing
from slaptable_engine.hand_and_foot.pad.wire import (
    EntryView,
    PadState,
    StageView,
    SumAnswer,
    WrittenScore,
)
from slaptable_engine.hand_and_foot.rules.keys import OwnLine

_LINES = ("books", "cards", "left", "bonus")


@dataclass(frozen=True)
class Line:
    """All of these are added up. Only the bonus has lines of a family's own."""

    counts: Mapping[str, int] = field(default_factory=dict)
    typed: int = 0
    own: tuple[OwnLine, ...] = ()

    def counting(self, key: str, count: int) -> "Line":
        counts = {**self.counts, key: count}
        return replace(self, counts={key: count for key, count in counts.items() if count})


class _Change(NamedTuple):
    line: Line
    replaces: Line  # what the table had there


class Draft:
    """It keeps only the lines that it changed, and lays them over what the table has now."""

    def __init__(self, playing: Playing, number: int, team: int) -> None:
        self._playing, self._number, self._team = playing, number, team
        self._changes: dict[str, _Change] = {}
        self._went_out: bool | None = None
        self._starts_from_undone = True

    @property
    def stage(self) -> StageView:
        return [each for each in self._state["stages"] if each["from_round"] <= self._number][-1]

    @property
    def is_open(self) -> bool:
        """An undo or a correction elsewhere can take a round off the pad."""
        return self._number <= len(self._state["entries"])

    @property
    def written(self) -> WrittenScore | None:
        return self._state["entries"][self._number - 1][self._team - 1] if self.is_open else None

    @property
    def is_untouched(self) -> bool:
        """Whether there is nothing to save: no change, and no undone score to put back."""
        return not self._changes and self._went_out is None and self._undone() is None

    @property
    def went_out(self) -> bool:
        return self._on_the_table()["went_out"] if self._went_out is None else self._went_out

    def toggle_went_out(self) -> None:
        wanted = not self.went_out
        self._went_out = None if wanted == self._on_the_table()["went_out"] else wanted

    def line(self, name: str) -> Line:
        return self._changes[name].line if name in self._changes else self._theirs(name)

    def editing(self, name: str) -> Callable[[Line], None]:
        """Gives what keeps a new value for a line, in place of the one that is shown now."""
        seen = self._changes[name].replaces if name in self._changes else self._theirs(name)

        def keep(line: Line) -> None:
            self._changes[name] = _Change(line, seen)

        return keep

    def crossed(self) -> list[str]:
        """The lines that another device has changed too, and differently."""
        changes = self._changes if self.written else {}
        return [name for name, change in changes.items() if self._theirs(name) not in change]

    def take_theirs(self) -> None:
        for name in self.crossed():
            del self._changes[name]

    def start_again(self) -> None:
        self._changes.clear()
        self._went_out = None
        self._starts_from_undone = False

    def sum(self) -> SumAnswer:
        answer: SumAnswer = self._playing.ask({"type": "sum", **self._offer()})
        return answer

    def save(self, overrule: bool) -> None:
        kind = "correct" if self.written else "score"
        self._playing.act({"type": kind, **self._offer(), "overrule": overrule})
        self.start_again()
        self._starts_from_undone = True

    @property
    def _state(self) -> PadState:
        state: PadState = self._playing.state
        return state

    def _offer(self) -> dict[str, object]:
        lines = {name: self.line(name) for name in _LINES}
        bonus = lines.pop("bonus")
        unlabelled = [{"label": "", "points": bonus.typed}] if bonus.typed else []
        entry = {
            **{name: dict(line.counts) for name, line in lines.items()},
            "added": {name: line.typed for name, line in lines.items() if line.typed},
            "bonus": dict(bonus.counts),
            "own": [*bonus.own, *unlabelled],
            "went_out": self.went_out,
        }
        return {"round": self._number, "team": self._team, "entry": entry}

    def _theirs(self, name: str) -> Line:
        return _lines_of(self._on_the_table(), self.stage["going_out"])[name]

    def _undone(self) -> EntryView | None:
        for each in self._state["undone"] if self._starts_from_undone else []:
            if (each["round"], each["team"]) == (self._number, self._team):
                return each["entry"]
        return None

    def _on_the_table(self) -> EntryView:
        """What is written or was undone, or else what the paddles have told of the round."""
        if written := self.written:
            return written["entry"]
        return self._undone() or _told(self._state, self._team)


def _told(state: PadState, team: int) -> EntryView:
    seats, played = state["teams"][team - 1]["seats"], state["round"]
    grabs = len({*played["grabs"]} & {*seats}) if played else 0
    return {
        "books": {},
        "cards": {},
        "left": {},
        "bonus": {"exact_grabs": grabs} if grabs else {},
        "added": {},
        "own": [],
        "went_out": bool(played and played["going_out"] == "yes" and played["turn"] in seats),
    }


def _lines_of(entry: EntryView, going_out_bonus: int) -> dict[str, Line]:
    given = (entry["books"], entry["cards"], entry["left"], entry["bonus"])
    lines = {
        name: Line(typed=line) if isinstance(line, int) else Line(line, entry["added"].get(name, 0))
        for name, line in zip(_LINES, given, strict=True)
    }
    typed = lines["bonus"].typed + sum(own["points"] for own in entry["own"] if not own["label"])
    if isinstance(entry["bonus"], int) and entry["went_out"]:
        typed -= going_out_bonus  # a bonus that came as one figure includes going out
    labelled = tuple(own for own in entry["own"] if own["label"])
    return {**lines, "bonus": replace(lines["bonus"], typed=typed, own=labelled)}
