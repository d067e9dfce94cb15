"""The quiz on the paddles' menus."""

from functools import partial

from slaptable.games import Draw, Go, MenuEntry, MenuPage, Menus, Playing
from slaptable_engine.quiz.wire import Action, State

_WORDS = {"open": "Open the question", "skip": "Nobody knows"}


def _entries(playing: Playing) -> list[MenuEntry]:
    def end() -> Go:
        playing.act({"type": "end"})
        return Go.CLOSE

    state: State = playing.state
    if state["phase"] not in ("reading", "open"):
        return []
    return [
        MenuEntry("End the quiz", end, icon="trophy", ends=True),
        MenuEntry(
            "Correct a score", lambda: partial(_whose_score, playing), icon="edit", ends=True
        ),
    ]


def _whose_score(playing: Playing) -> MenuPage:
    state: State = playing.state
    entries = [
        MenuEntry(team["name"], partial(_keypad, playing, team["team"]), f"{team['score']:,}")
        for team in state["teams"]
    ]
    return MenuPage("Whose score?", entries)


def _keypad(playing: Playing, number: int) -> Draw:
    def adjust(by: int) -> Go | None:
        playing.act({"type": "adjust", "team": number, "by": by})
        return Go.CLOSE if playing.state["phase"] == "over" else None

    def page() -> MenuPage:
        state: State = playing.state
        team, settings = state["teams"][number - 1], state["settings"]
        steps = sorted({1, settings["points"], settings["penalty"]} - {0})
        entries = [
            MenuEntry(f"{sign}{step:,}", partial(adjust, direction * step))
            for step in steps
            for sign, direction in (("+", 1), ("\N{MINUS SIGN}", -1))
        ]
        return MenuPage(team["name"], entries, back="Done", columns=2, display=f"{team['score']:,}")

    return page


def _words(_playing: Playing, action: Action) -> str | None:
    return _WORDS.get(action["type"])


MENUS = {"quiz": Menus(entries=_entries, words=_words)}
