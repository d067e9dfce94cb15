"""The actions that the view lists, and their forms."""

from typing import Any

from fastapi import APIRouter
from pydantic import Field

from slaptable.table.actions.declared import action_for
from slaptable.web.context import Body, Caller, ContextDep
from slaptable_engine.forms import FormView, describe

router = APIRouter(prefix="/actions", tags=["table"])


class Answering(Body):
    answers: dict[str, Any] = Field(default_factory=dict, description="Those that are to change")


@router.get("/{id}")
async def read_form(context: ContextDep, caller: Caller, id: str) -> FormView:
    """The action's form as it stands."""
    return await context.look(
        lambda table: describe(action_for(table, caller, id).questions(table))
    )


@router.post("/{id}", status_code=204)
async def perform(context: ContextDep, caller: Caller, id: str, answering: Answering) -> None:
    """Perform the action, as choosing it in the menus would."""
    await context.tap(
        lambda table: action_for(table, caller, id).perform(table, caller, answering.answers)
    )
