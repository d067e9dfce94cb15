"""The quiz on the paddles' menus."""

from slaptable.games import Go, MenuEntry, Menus, Playing
from slaptable_engine.quiz.wire import Action, State

_WORDS = {"open": "Open the question", "skip": "Nobody knows"}


def _entries(playing: Playing) -> list[MenuEntry]:
    def end() -> Go:
        playing.act({"type": "end"})
        return Go.CLOSE

    state: State = playing.state
    may_end = state["phase"] in ("reading", "open")
    return [MenuEntry("End the quiz", end, icon="trophy", ends=True)] if may_end else []


def _words(_playing: Playing, action: Action) -> str | None:
    return _WORDS.get(action["type"])


MENUS = {"quiz": Menus(entries=_entries, words=_words)}
