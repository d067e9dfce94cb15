"""The people who have played here."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, TypeVar

from fastapi import APIRouter, Path, Request
from pydantic import Field

from slaptable.history import handicaps, records
from slaptable.history.sums import Sums
from slaptable.table.actions import people_actions
from slaptable.table.play.start_form import players_of
from slaptable.web.context import ANYONE_AT_THE_TABLE, SCREEN_OR_HOST, Body, Context, ContextDep
from slaptable.web.wanted import while_wanted

T = TypeVar("T")

router = APIRouter(tags=["history"], dependencies=ANYONE_AT_THE_TABLE)
PlayerId = Annotated[int, Path(ge=1, lt=2**53)]


class Renaming(Body):
    name: str


class Merging(Body):
    into: Annotated[int, Field(ge=1, lt=2**53)]


@router.get("/players")
async def list_players(context: ContextDep, request: Request) -> list[records.Record]:
    """Everybody's record, whoever played last first."""
    return await _counted(context, request, records.list_records)


@router.patch("/players/{id}", status_code=204, dependencies=SCREEN_OR_HOST)
async def rename_player(context: ContextDep, id: PlayerId, renaming: Renaming) -> None:
    """Rename somebody in every game."""
    await context.call(lambda table: people_actions.rename(table, id, renaming.name))


@router.post("/players/{id}/merge", status_code=204, dependencies=SCREEN_OR_HOST)
async def merge_player(context: ContextDep, id: PlayerId, merging: Merging) -> None:
    """Make one person of two who never sat in one game. The name of `into` stays."""
    await context.call(lambda table: people_actions.merge(table, id, merging.into))


@router.delete("/players/{id}/merge", status_code=204, dependencies=SCREEN_OR_HOST)
async def take_merge_back(context: ContextDep, id: PlayerId) -> None:
    """Give somebody who was merged their own name and games again."""
    await context.call(lambda table: people_actions.take_merge_back(table, id))


@router.get("/partnerships")
async def list_partnerships(context: ContextDep, request: Request) -> list[records.Partnership]:
    """The record of each team of people, whoever played last first."""
    return await _counted(context, request, records.list_partnerships)


@router.get("/handicaps")
async def suggest_handicaps(context: ContextDep, request: Request) -> list[handicaps.Suggestion]:
    """Handicaps for the people now seated, from their reaction times. Changes no seat."""
    seating = await context.look(lambda table: players_of(table.setup.seating))
    return await _counted(context, request, lambda sums: handicaps.suggest(sums, seating))


async def _counted(context: Context, request: Request, query: Callable[[Sums], T]) -> T:
    counting = context.counting.start(partial(context.records.read, query))
    return await while_wanted(request, context, counting)
