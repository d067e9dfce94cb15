"""The people who have played here."""

from contextlib import suppress

from fastapi import APIRouter

from slaptable.errors import Trouble
from slaptable.history import handicaps, records
from slaptable.web.context import ANYONE_AT_THE_TABLE, Context, Here

router = APIRouter(tags=["history"], dependencies=ANYONE_AT_THE_TABLE)


@router.get("/players")
async def list_players(here: Here) -> list[records.Record]:
    """Everybody's record, whoever played last first."""
    await _catch_up(here)
    return await here.read(records.list_records)


@router.get("/handicaps")
async def suggest_handicaps(here: Here) -> list[handicaps.Suggestion]:
    """Handicaps for the people now seated, from their reaction times. Changes no seat."""
    await _catch_up(here)
    seating = await here.call(lambda table: table.setup.seating)
    return await here.read(lambda sql: handicaps.suggest(sql, seating))


async def _catch_up(here: Context) -> None:
    with suppress(Trouble):  # on a full disk, the records as they last stood
        while await here.call(lambda table: records.catch_up(table.store.database)):
            pass
