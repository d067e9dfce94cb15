"""What games add to the menus. A bug in a game's menus only hides that game's own entries."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from slaptable.catalog import installed
from slaptable.contract.manifest import Box
from slaptable.contract.menu import MenuEntry, Menus
from slaptable.contract.past import Player
from slaptable.table.actions import game_actions
from slaptable.table.play.start_form import players_of
from slaptable.table.seating.viewer import SCREEN
from slaptable.table.table import Table
from slaptable_engine.game import Act, GameType, Opaque

T = TypeVar("T")


@dataclass(frozen=True)
class Way:
    """A kind of game, as the menus know it."""

    kind: str
    rules: GameType
    box: Box | None
    menus: Menus

    @property
    def label(self) -> str:
        return f"{self.rules.title} on phones" if self.rules.dealt else self.rules.title

    def guarded(self, table: Table, hook: Callable[[], T], otherwise: T) -> T:
        with table.surviving(f"The menus of {self.kind} failed."):
            return hook()
        return otherwise


def way(table: Table, kind: str) -> Way:
    game = installed().game_of(kind)
    menus = installed().menus_of(kind)
    return Way(kind, table.kinds[kind], game.box if game else None, menus)


class InPlay:
    """The `Playing` that games are given."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.way = way(table, table.in_play().opening.kind)

    @property
    def players(self) -> Sequence[Player]:
        return players_of(self._table.setup.seating)

    @property
    def state(self) -> Any:
        return self._table.in_play().view(None)

    @property
    def drafts(self) -> dict[Any, Any]:
        return self._table.in_play().drafts

    def ask(self, question: Opaque) -> Any:
        return game_actions.ask(self._table, SCREEN, question)

    def act(self, action: Opaque) -> None:
        match = self._table.in_play()
        game_actions.act(self._table, SCREEN, match.id, match.version, action)

    def entries(self, ending: bool) -> Sequence[MenuEntry]:
        hook = partial(self.way.menus.entries, self)
        offered: Sequence[MenuEntry] = self.way.guarded(self._table, hook, ())
        return [entry for entry in offered if entry.ends == ending]

    def words(self, act: Act[Any]) -> str:
        own = self.way.guarded(self._table, lambda: self.way.menus.words(self, act.action), None)
        return own or str(act.action["type"]).replace("_", " ").capitalize()
