"""The people who have played here."""

import asyncio

from fastapi import APIRouter

from slaptable.history import handicaps, records
from slaptable.table.play.start_form import players_of
from slaptable.web.context import ANYONE_AT_THE_TABLE, ContextDep

router = APIRouter(tags=["history"], dependencies=ANYONE_AT_THE_TABLE)


@router.get("/players")
async def list_players(context: ContextDep) -> list[records.Record]:
    """Everybody's record, whoever played last first."""
    return await asyncio.to_thread(context.records.read, records.list_records)


@router.get("/partnerships")
async def list_partnerships(context: ContextDep) -> list[records.Partnership]:
    """The record of each team of people, whoever played last first."""
    return await asyncio.to_thread(context.records.read, records.list_partnerships)


@router.get("/handicaps")
async def suggest_handicaps(context: ContextDep) -> list[handicaps.Suggestion]:
    """Handicaps for the people now seated, from their reaction times. Changes no seat."""
    seating = await context.look(lambda table: players_of(table.setup.seating))
    return await asyncio.to_thread(
        context.records.read, lambda sql: handicaps.suggest(sql, seating)
    )
