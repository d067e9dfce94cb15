"""What the table does with no input, and when: it gives up waiting, or goes on with a chore."""

from collections.abc import Callable, Iterator
from functools import partial

from slaptable.table.actions import button_actions
from slaptable.table.menus.steps import pauses_a_game
from slaptable.table.table import Table

# On a table with no screen, nobody can see that a menu or a paddle check has paused the game.
_FORGOTTEN_MENU_US = 60_000_000
_FORGOTTEN_PAGE_US = 900_000_000  # Somebody may be counting cards, with half a score typed.


def timeouts(table: Table) -> Iterator[tuple[int, Callable[[], None]]]:
    """Yields each time that the table waits for, with what to do once it has come."""
    if pauses_a_game(table):
        patience_us = _FORGOTTEN_PAGE_US if len(table.menu.levels) > 1 else _FORGOTTEN_MENU_US
        yield table.menu.used_us + patience_us, lambda: table.show_menu(False)
    if table.unit.checked_by:
        checker, asked_us = table.unit.checked_by
        patience_us = (
            _FORGOTTEN_PAGE_US if checker in table.visitors.watching else _FORGOTTEN_MENU_US
        )
        yield asked_us + patience_us, lambda: table.check_paddle(None)
    if learning := table.buttons.learning:
        yield learning.until_us, lambda: button_actions.give_up_asking(table, learning)
    if (until_us := table.visitors.consent.until_us) is not None:
        yield until_us, lambda: table.visitors.consent.lapse(until_us)
    if (away_us := table.visitors.next_away_us) is not None:
        yield away_us, lambda: None  # The loop notes who is away after every change.
    if table.chores.waiting:
        yield 0, partial(_go_on_with_a_chore, table)


def _go_on_with_a_chore(table: Table) -> None:
    with table.telling_of_refusals():
        table.chores.do_a_slice()
