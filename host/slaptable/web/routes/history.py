"""Looking back at games."""

from typing import Annotated

from fastapi import APIRouter, Query

from slaptable.history import archive
from slaptable.table.table import Table
from slaptable.web.context import ANYONE_AT_THE_TABLE, SCREEN_ONLY, Body, Here
from slaptable.web.routes.games import GameId
from slaptable_engine import IllegalMove

router = APIRouter(tags=["history"])


class Removal(Body):
    removed: bool


@router.get("/games", dependencies=ANYONE_AT_THE_TABLE)
async def list_games(
    here: Here,
    over: bool | None = None,
    before: Annotated[int, Query(ge=1, le=archive.NEWEST)] = archive.NEWEST,
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
) -> archive.Page:
    """Stored games, newest first. For the next page, pass `next` as `before`."""
    return await here.read(lambda sql: archive.list_games(sql, limit, before, over))


@router.get("/games/{id}", dependencies=ANYONE_AT_THE_TABLE)
async def read_game(here: Here, id: GameId) -> archive.PastGame:
    """One game as it was stored, with every verdict."""
    return await here.read(lambda sql: archive.read_game(sql, id))


@router.patch("/games/{id}", status_code=204, dependencies=SCREEN_ONLY)
async def remove_game(here: Here, id: GameId, removal: Removal) -> None:
    """Take a game out of the history and the players' records, or put it back."""

    def remove(table: Table) -> None:
        if removal.removed and id == table.setup.game_id:
            raise IllegalMove("That game is on the table. Put it aside first.")
        table.store.games.set_removed(id, removal.removed)

    await here.call(remove)
