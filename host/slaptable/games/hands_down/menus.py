"""Hands Down on the paddles' menus."""

from functools import partial

from slaptable.games import Go, MenuEntry, MenuPage, Menus, Playing
from slaptable_engine.hands_down.wire import DealtAction, TrackedAction, Undoable

_UNDONE: dict[Undoable, str] = {
    "verdict": "the verdict",
    "pass": "the pass",
    "take": "the taking",
    "no_pair": "“No pair!”",
    "faces": "the total",
    "winners": "the tie-break",
    "fix": "the fix",
    "end": "the ending",
}


def _play(playing: Playing, action: TrackedAction) -> Go:
    playing.act(action)
    return Go.CLOSE


def _entries(playing: Playing) -> list[MenuEntry]:
    entries = []
    if playing.state["can_call_no_pair"]:
        no_pair = partial(_play, playing, {"type": "no_pair"})
        entries.append(MenuEntry("No pair!", no_pair, icon="warning"))
    if playing.state["can_end"]:
        ask = partial(_who_holds_the_joker, playing)
        entries.append(
            MenuEntry("End the game", lambda: ask, "If a card is lost", icon="trophy", ends=True)
        )
    return entries


def _who_holds_the_joker(playing: Playing) -> MenuPage:
    def end(joker: int | None) -> partial[Go]:
        return partial(_play, playing, {"type": "end", "joker": joker})

    holders = [
        MenuEntry(each.name, end(each.seat), places=(each.place,)) for each in playing.players
    ]
    note = "Slap if you do. Unpaired cards score nothing."
    return MenuPage("Who holds the Joker?", [*holders, MenuEntry("Nobody", end(None))], note)


def _words(playing: Playing, action: TrackedAction | DealtAction) -> str | None:
    if action["type"] == "undo":
        return f"Undo {_UNDONE[playing.state['undo']]}"
    return "Still level" if action["type"] == "winners" else None


MENUS = {"hands-down": Menus(entries=_entries, words=_words)}
