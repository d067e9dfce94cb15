"""The forms that people fill in, as they stand. The screen draws them with lib/form.js."""

from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import Field

from slaptable.table.actions import starting
from slaptable.table.table import Table
from slaptable.web.context import SCREEN_OR_HOST, Body, ContextDep
from slaptable_engine.forms import FormView, describe

router = APIRouter(tags=["forms"], dependencies=SCREEN_OR_HOST)


class Filling(Body):
    kind: Annotated[str, Field(description="One of /api/kinds")]
    answers: Annotated[dict[str, Any], Field(description="Those given so far, by name")] = {}  # noqa: RUF012
    solo: Annotated[bool, Field(description="It is for a game against bots")] = False


class StartFormView(FormView):
    """`remembered` are those of the `values` that come from an earlier game.

    `names` are the players', in the order of their seats.
    """

    remembered: dict[str, Any]
    names: list[str]


@router.post("/forms/start")
async def start_form(context: ContextDep, filling: Filling) -> StartFormView:
    """A kind's form for those seated, with the remembered choices. Changes nothing."""

    def view(table: Table) -> StartFormView:
        questions = starting.ask(table, filling.kind, filling.answers, filling.solo)
        remembered = table.start_form(filling.kind).remembered_values(questions)
        names = [player.name for last in questions[-1:] for player in last.asking.players]
        return {**describe(questions), "remembered": remembered, "names": names}

    return await context.look(view)
