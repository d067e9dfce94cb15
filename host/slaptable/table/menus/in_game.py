"""The menu of a game in play, or of one that is over."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from slaptable.contract.menu import Go, MenuEntry, MenuPage
from slaptable.table.actions import game_actions, host_actions
from slaptable.table.menus.common import table_entries
from slaptable.table.menus.offers import InPlay
from slaptable.table.menus.players import handicaps_entry
from slaptable.table.seating.consent import Petition
from slaptable.table.seating.viewer import SCREEN
from slaptable.table.table import Table
from slaptable_engine.game import Act


def game_page(table: Table) -> MenuPage:
    playing = InPlay(table)
    if table.in_play().over:
        entries = [*_after_the_game(table, playing), *table_entries(table)]
        return MenuPage("What next?", entries, "Or slap a free paddle to sit.", back=None)
    entries = [*_during_the_game(table, playing), *table_entries(table)]
    return MenuPage("Paused", entries, back=None)


def asking_page(table: Table, petition: Petition) -> MenuPage:
    def answer(agree: bool) -> Go:
        host_actions.answer(table, table.menu.user, agree)
        return Go.CLOSE

    if table.visitors.consent.waiting != petition:
        return MenuPage("", [], back=None)  # a page with no entries is dropped
    entries = [
        MenuEntry("Yes", partial(answer, True), icon="check"),
        MenuEntry("No", partial(answer, False), icon="close"),
    ]
    return MenuPage(petition.question, entries, back="Menu")


def _during_the_game(table: Table, playing: InPlay) -> Iterator[MenuEntry]:
    yield from playing.entries(ending=False)
    yield MenuEntry("Back to the game", lambda: Go.CLOSE, icon="play")
    yield from _what_next_does(table, playing)
    match = table.in_play()
    if match.takes_handicaps:
        yield handicaps_entry(table)
    yield from playing.entries(ending=True)
    yield MenuEntry("Leave the game", partial(_leave, table), "It is saved", icon="home")


def _after_the_game(table: Table, playing: InPlay) -> Iterator[MenuEntry]:
    yield MenuEntry("Rematch", partial(game_actions.rematch, table, SCREEN), icon="again")
    yield MenuEntry("Another game", partial(_leave, table), icon="cards")
    yield MenuEntry("Back to the result", lambda: Go.CLOSE, icon="trophy")
    yield from playing.entries(ending=False)
    yield from playing.entries(ending=True)
    yield from _what_next_does(table, playing)


def _what_next_does(table: Table, playing: InPlay) -> Iterator[MenuEntry]:
    """For a remote, which has no NEXT."""
    controls = table.in_play().controls
    for act, icon in ((controls.next_tap, "forward"), (controls.next_hold, "undo")):
        if act:
            yield MenuEntry(playing.words(act), partial(_play, table, act), icon=icon)


def _play(table: Table, act: Act[Any]) -> None:
    table.show_menu(False)
    table.play(act)


def _leave(table: Table) -> None:
    game_actions.put_aside(table)
    table.show_menu(True)
