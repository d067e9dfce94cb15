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
TOTAL = "total"  # This names a change to the whole score, as a line's name does one to that line.


@dataclass(frozen=True)
class Line:
    """A line is the sum of these parts. Only the bonus has lines of a family's own."""

    counts: Mapping[str, int] = field(default_factory=dict)
    typed: int = 0
    own: tuple[OwnLine, ...] = ()

    def counting(self, key: str, count: int) -> "Line":
        counts = {**self.counts, key: count}
        return replace(self, counts={key: count for key, count in counts.items() if count})


class _Figures(NamedTuple):
    lines: Mapping[str, Line]
    total: int | None


class _Change(NamedTuple):
    line: Line
    replaces: Line  # what the table had there


@dataclass
class _Unsaved:
    """Each change is kept with what the table had there, to notice another device's change."""

    lines: dict[str, _Change] = field(default_factory=dict)
    total: int | None = None  # A typed total stands in for all the lines.
    seen: _Figures | None = None  # This is set by the first change.
    went_out: bool | None = None
    starts_from_undone: bool = True

    @property
    def has_figures(self) -> bool:
        return bool(self.lines) or self.total is not None


class Draft:
    """A draft keeps only what it changed, and lays that over what the table has now."""

    def __init__(self, playing: Playing, number: int, team: int) -> None:
        self._playing, self._number, self._team = playing, number, team
        self._unsaved = _Unsaved()
        self._cleared: _Unsaved | None = None  # what "Start again" took away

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
        unsaved = self._unsaved
        return not unsaved.has_figures and unsaved.went_out is None and self._undone() is None

    @property
    def went_out(self) -> bool:
        mine = self._unsaved.went_out
        return self._on_the_table()["went_out"] if mine is None else mine

    def toggle_went_out(self) -> None:
        wanted = not self.went_out
        self._unsaved.went_out = None if wanted == self._on_the_table()["went_out"] else wanted

    @property
    def total(self) -> int | None:
        """Gives the round's total, if that is all that is known of it."""
        return self._unsaved.total if self._unsaved.has_figures else self._theirs().total

    def line(self, name: str) -> Line:
        changes = self._unsaved.lines
        return changes[name].line if name in changes else self._theirs().lines[name]

    def editing(self, name: str) -> Callable[[Line], None]:
        """Returns a function that keeps a new value for a line, or for TOTAL."""
        unsaved, seen = self._unsaved, self._theirs()

        def keep(line: Line) -> None:
            unsaved.seen = unsaved.seen or seen
            unsaved.total = line.typed if name == TOTAL else None
            if name != TOTAL:
                earlier = unsaved.lines.get(name)
                unsaved.lines[name] = _Change(
                    line, earlier.replaces if earlier else seen.lines[name]
                )

        return keep

    def crossed(self) -> list[str]:
        """Lists the lines that another device has changed too, and differently, or else TOTAL."""
        unsaved, theirs = self._unsaved, self._theirs()
        if not (self.written and unsaved.has_figures):
            return []
        if unsaved.total is None and theirs.total is None:
            return [name for name, both in unsaved.lines.items() if theirs.lines[name] not in both]
        return [TOTAL] if theirs != unsaved.seen and theirs.total != unsaved.total else []

    def take_theirs(self) -> None:
        for name in self.crossed():
            if name == TOTAL:
                self._unsaved = _Unsaved(went_out=self._unsaved.went_out)
            else:
                del self._unsaved.lines[name]

    @property
    def can_bring_back(self) -> bool:
        return self._cleared is not None

    def start_again(self) -> None:
        self._cleared, self._unsaved = self._unsaved, _Unsaved(starts_from_undone=False)

    def bring_back(self) -> None:
        """Takes back "Start again". Anything entered since is set aside in its turn."""
        since = None if self.is_untouched else self._unsaved
        self._cleared, self._unsaved = since, self._cleared or self._unsaved

    def sum(self) -> SumAnswer:
        answer: SumAnswer = self._playing.ask({"type": "sum", **self._offer()})
        return answer

    def save(self, overrule: bool) -> None:
        kind = "correct" if self.written else "score"
        self._playing.act({"type": kind, **self._offer(), "overrule": overrule})
        self._cleared, self._unsaved = None, _Unsaved()

    @property
    def _state(self) -> PadState:
        state: PadState = self._playing.state
        return state

    def _offer(self) -> dict[str, object]:
        lines = {name: self.line(name) for name in _LINES}
        bonus = lines.pop("bonus")
        unlabelled = [{"label": "", "points": bonus.typed}] if bonus.typed else []
        by_line = {
            **{name: dict(line.counts) for name, line in lines.items()},
            "added": {name: line.typed for name, line in lines.items() if line.typed},
            "bonus": dict(bonus.counts),
            "own": [*bonus.own, *unlabelled],
        }
        figures = by_line if self.total is None else {"total": self.total}
        entry = {**figures, "went_out": self.went_out}
        return {"round": self._number, "team": self._team, "entry": entry}

    def _theirs(self) -> _Figures:
        entry = self._on_the_table()
        return _Figures(_lines_of(entry, self.stage["going_out"]), entry.get("total"))

    def _undone(self) -> EntryView | None:
        for each in self._state["undone"] if self._unsaved.starts_from_undone else []:
            if (each["round"], each["team"]) == (self._number, self._team):
                return each["entry"]
        return None

    def _on_the_table(self) -> EntryView:
        """Returns the written or undone entry, or else what was claimed during the round."""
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
        typed -= going_out_bonus  # A bonus that came as one figure includes going out.
    labelled = tuple(own for own in entry["own"] if own["label"])
    return {**lines, "bonus": replace(lines["bonus"], typed=typed, own=labelled)}
