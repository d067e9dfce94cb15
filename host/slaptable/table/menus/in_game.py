"""The menu of a game in play, or of one that is over."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from slaptable.contract.menu import Go, MenuEntry, MenuPage
from slaptable.table.actions import host_actions
from slaptable.table.menus.declared import entries_under
from slaptable.table.menus.offers import InPlay
from slaptable.table.seating.consent import Petition
from slaptable.table.table import Table
from slaptable_engine.game import Act


def game_page(table: Table) -> MenuPage:
    playing, others = InPlay(table), entries_under(table, "people") + entries_under(table, "table")
    if table.in_play().over:
        entries = [*_after_the_game(table, playing), *others]
        return MenuPage("What next?", entries, "Or slap a free paddle to sit.", back=None)
    return MenuPage("Paused", [*_during_the_game(table, playing), *others], back=None)


def asking_page(table: Table, petition: Petition) -> MenuPage:
    def answer(agree: bool) -> Go:
        host_actions.answer(table, table.menu.user, agree)
        return Go.CLOSE

    if table.visitors.consent.waiting != petition:
        return MenuPage("", [], back=None)  # A page with no entries is dropped.
    entries = [
        MenuEntry("Yes", partial(answer, True), icon="check"),
        MenuEntry("No", partial(answer, False), icon="close"),
    ]
    return MenuPage(petition.question, entries, back="Menu")


def _during_the_game(table: Table, playing: InPlay) -> Iterator[MenuEntry]:
    yield from playing.entries(ending=False)
    yield MenuEntry("Back to the game", lambda: Go.CLOSE, icon="play")
    yield from _what_next_does(table, playing)
    if table.in_play().takes_handicaps:
        yield from (each for each in entries_under(table, "seats") if each.key == "handicaps")
    yield from playing.entries(ending=True)
    yield from entries_under(table, "game")


def _after_the_game(table: Table, playing: InPlay) -> Iterator[MenuEntry]:
    yield from entries_under(table, "game")
    yield MenuEntry("Back to the result", lambda: Go.CLOSE, icon="trophy")
    yield from playing.entries(ending=False)
    yield from playing.entries(ending=True)
    yield from _what_next_does(table, playing)


def _what_next_does(table: Table, playing: InPlay) -> Iterator[MenuEntry]:
    """A remote has no NEXT, so the menu offers NEXT's moves too."""
    controls = table.in_play().controls
    for act, icon in ((controls.next_tap, "forward"), (controls.next_hold, "undo")):
        if act:
            yield MenuEntry(playing.words(act), partial(_play, table, act), icon=icon)


def _play(table: Table, act: Act[Any]) -> None:
    table.show_menu(False)
    table.play(act)
