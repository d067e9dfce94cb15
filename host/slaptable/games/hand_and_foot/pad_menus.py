"""The score pad, worked by paddles or a remote: books are counted, and cards added up by hand."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from slaptable.games import Draw, Go, MenuEntry, MenuPage, Playing
from slaptable.games.hand_and_foot.pad_draft import TOTAL, Draft, Line
from slaptable_engine import BadInput
from slaptable_engine.hand_and_foot.pad.wire import CounterView, PadState
from slaptable_engine.words import listed

_MOST_DIGITS = 5
_MOST_COUNTED = 18
_TITLES = {
    "books": "Books",
    "cards": "Cards on the table",
    "left": "Cards left over",
    "bonus": "Bonus",
    TOTAL: "the round",
}
_TYPED_TITLES = {"books": "Books as a figure", "bonus": "Further bonus"}


def score_entries(playing: Playing) -> list[MenuEntry]:
    state: PadState = playing.state
    entries = []
    if state["round"]:
        number = state["round"]["number"]
        entries.append(MenuEntry(f"Score round {number}", _teams(playing, number), icon="edit"))
    if any(map(any, state["entries"])):
        entries.append(MenuEntry("Correct a round", lambda: partial(_rounds, playing), icon="book"))
    return entries


def _rounds(playing: Playing) -> MenuPage:
    state: PadState = playing.state
    entered = [number for number, row in enumerate(state["entries"], 1) if any(row)]
    entries = [MenuEntry(f"Round {number}", _teams(playing, number)) for number in entered]
    return MenuPage("Which round?", entries[::-1])


def _teams(playing: Playing, number: int) -> Callable[[], Draw]:
    def enter(team: int) -> Draw:
        return _Pad(playing, number, team).page

    def page() -> MenuPage:
        state: PadState = playing.state
        if number > len(state["entries"]):
            return _taken_back(number)
        row = zip(state["teams"], state["entries"][number - 1], strict=True)
        entries = [
            MenuEntry(
                team["name"],
                partial(enter, index),
                _points(written["score"]["total"]) if written else "",
                tuple(each.place for each in playing.players if each.seat in team["seats"]),
            )
            for index, (team, written) in enumerate(row, 1)
            if written or (number == len(state["sheet"]["rounds"]) + 1 and not team["sits_out"])
        ]
        waiting = next((entry.label for entry in entries if not entry.value), None)
        return MenuPage(f"Round {number}", entries, start=waiting)

    return lambda: page


def _taken_back(number: int) -> MenuPage:
    close = MenuEntry("Back to the game", lambda: Go.CLOSE, icon="play")
    note = "Another device has taken it off the sheet."
    return MenuPage(f"Round {number}", [close], note, back=None)


class _Pad:
    """One team's round, until it is saved. Leaving it, or the menu, loses nothing."""

    def __init__(self, playing: Playing, number: int, team: int) -> None:
        state: PadState = playing.state
        self._playing, self._number, self._name = playing, number, state["teams"][team - 1]["name"]
        self._draft: Draft = playing.drafts.setdefault((number, team), Draft(playing, number, team))

    def page(self) -> MenuPage:
        draft = self._draft
        if not draft.is_open:
            return _taken_back(self._number)
        score = draft.sum()["score"]
        lines = [
            *self._counts("books"),
            self._subtotal("cards", score["cards"], sign=1),
            self._subtotal("left", score["left"], sign=-1),
            *self._counts("bonus"),
        ]
        by_line = draft.total is None
        entries = [
            *(entry if by_line else replace(entry, value="") for entry in lines),
            MenuEntry("Went out", draft.toggle_went_out, "Yes" if draft.went_out else "No"),
            MenuEntry("Just the total", self._total, "" if by_line else _points(score["total"])),
            MenuEntry("Save", self._check, _points(score["total"]), icon="check"),
        ]
        note = f"This round: {_points(score['total'])}"
        if not draft.is_untouched:
            entries.append(MenuEntry("Start again", draft.start_again, icon="again"))
            note += ", not saved yet"
        if draft.can_bring_back:
            entries.append(MenuEntry("Bring back", draft.bring_back, icon="undo"))
        return MenuPage(self._name, entries, note)

    def _counts(self, name: str) -> Iterator[MenuEntry]:
        line = self._draft.line(name)
        for counter in self._draft.stage["counters"][name]:
            count = line.counts.get(counter["key"], 0)
            if count or not counter["needless"]:
                choose, key = partial(self._count, name, counter), f"{name} {counter['key']}"
                yield MenuEntry(counter["label"], choose, str(count), key=key)
        if line.typed:
            yield MenuEntry(_TYPED_TITLES[name], partial(self._retype, name), _points(line.typed))

    def _count(self, name: str, counter: CounterView) -> Draw:
        line, keep = self._draft.line(name), self._draft.editing(name)

        def pick(count: int) -> Go:
            keep(line.counting(counter["key"], count))
            return Go.ON

        keys = [MenuEntry(str(count), partial(pick, count)) for count in range(_MOST_COUNTED + 1)]
        start = str(line.counts.get(counter["key"], 0))
        return lambda: MenuPage(counter["label"], keys, "How many?", start=start, columns=5)

    def _retype(self, name: str) -> Draw:
        """Changes a figure that was typed on a screen's pad, beside the counts."""
        line, keep = self._draft.line(name), self._draft.editing(name)
        return _Keypad(_TYPED_TITLES[name], lambda typed: keep(replace(line, typed=typed))).page

    def _subtotal(self, name: str, points: int, sign: int) -> MenuEntry:
        def keypad() -> Draw:
            keep = self._draft.editing(name)
            return _Keypad(_TITLES[name], lambda typed: keep(Line(typed=sign * typed))).page

        return MenuEntry(_TITLES[name], keypad, _points(points))

    def _total(self) -> Draw:
        keep = self._draft.editing(TOTAL)
        return _Keypad("The round's total", lambda typed: keep(Line(typed=typed)), signed=True).page

    def _check(self) -> Draw | Go:
        if self._draft.written and self._draft.is_untouched:
            return Go.CLOSE
        return self._question if self._doubts() else self._save(overrule=False)

    def _doubts(self) -> list[str]:
        draft = self._draft
        doubts = [doubt["text"] for doubt in draft.sum()["doubts"]]
        if not draft.written:
            return ["Nothing has been entered."] if draft.is_untouched else doubts
        theirs: Mapping[str, Any] = draft.written["score"]
        if crossed := [f"{_points(theirs[name])} for {_TITLES[name]}" for name in draft.crossed()]:
            doubts.append(f"Another device has entered {listed(crossed)}.")
        return doubts

    def _question(self) -> MenuPage:
        if not self._draft.is_open:
            return _taken_back(self._number)

        def take_theirs() -> Go:
            self._draft.take_theirs()
            return Go.BACK

        entries = [
            MenuEntry("Change it", lambda: Go.BACK, icon="edit"),
            MenuEntry("Save anyway", partial(self._save, overrule=True), icon="check"),
        ]
        if self._draft.crossed():
            entries.append(MenuEntry("Take theirs", take_theirs, icon="undo"))
        return MenuPage("Is that right?", entries, " ".join(self._doubts()), back=None)

    def _save(self, overrule: bool) -> Go:
        corrected = bool(self._draft.written)
        self._draft.save(overrule)
        done = corrected or overrule or self._playing.state["phase"] != "score"
        return Go.CLOSE if done else Go.BACK


class _Keypad:
    def __init__(self, title: str, keep: Callable[[int], None], signed: bool = False) -> None:
        self._title, self._keep, self._signed = title, keep, signed
        self._sign = ""
        self._digits = ""

    def page(self) -> MenuPage:
        keys = [MenuEntry(digit, partial(self._type, digit)) for digit in "1234567890"]
        keys += [MenuEntry("Done", self._done, icon="check"), MenuEntry("Rub out", self._rub_out)]
        keys += [MenuEntry("Minus", self._turn_sign)] if self._signed else []
        display = self._sign + self._digits
        return MenuPage(self._title, keys, back="Cancel", columns=5, display=display)

    def _turn_sign(self) -> None:
        self._sign = "" if self._sign else "\N{MINUS SIGN}"

    def _type(self, digit: str) -> None:
        if len(self._digits) == _MOST_DIGITS:
            raise BadInput(f"A figure has {_MOST_DIGITS} digits at most.")
        self._digits += digit

    def _rub_out(self) -> None:
        self._digits = self._digits[:-1]

    def _done(self) -> Go:
        """With nothing typed, the figure stays as it was."""
        if self._digits:
            self._keep(-int(self._digits) if self._sign else int(self._digits))
        return Go.ON


def _points(points: int) -> str:
    return f"{points:,}".replace("-", "\N{MINUS SIGN}")
