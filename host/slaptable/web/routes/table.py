"""The table as a whole: its health, its view and its settings."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field, create_model

from slaptable import VERSION
from slaptable.contract.wire import schema_of
from slaptable.table import gestures
from slaptable.table.actions import power, seat_actions
from slaptable.table.menus import steps
from slaptable.table.seating.settings import SETTINGS
from slaptable.table.views.build import view_for
from slaptable.table.views.types import View
from slaptable.web.context import SCREEN_OR_HOST, Body, Caller, ContextDep

router = APIRouter(tags=["table"])


class Health(BaseModel):
    status: str
    version: str
    unit: str


def _declared(name: str) -> Any:
    schema = schema_of(SETTINGS.fields[name])
    limits = {"ge": schema.pop("minimum", None), "le": schema.pop("maximum", None)}
    return SETTINGS.types[name], Field(**schema, **limits)


SettingsChange = create_model(
    "SettingsChange",
    __base__=Body,
    __doc__="Only the keys that are sent change.",
    **{name: _declared(name) for name in SETTINGS.fields},
)


class MenuPress(Body):
    key: steps.Key
    entry: Annotated[str | None, Field(description="With `choose`, an entry's key")] = None


class KeyPress(Body):
    gesture: Literal["tap", "hold"]
    meaning: Annotated[int, Field(description="That gesture's number in the view's `next`")]


@router.get("/health")
async def health(context: ContextDep) -> Health:
    """Answers once the table is running, with or without a unit."""
    unit = await context.look(lambda table: table.unit.status.state)
    return Health(status="ok", version=VERSION, unit=unit)


@router.get("/view")
async def view(context: ContextDep, caller: Caller) -> View:
    """All that the caller may see, as the socket sends it."""
    return await context.look(lambda table: view_for(table, caller))


@router.patch("/settings", status_code=204, dependencies=SCREEN_OR_HOST)
async def change_settings(context: ContextDep, change: SettingsChange) -> None:  # type: ignore[valid-type]
    """Change the table's settings, such as sound and the referee's times."""
    changes = Body.model_dump(change, exclude_unset=True)
    await context.call(lambda table: seat_actions.change_settings(table, changes))


@router.post("/menu", status_code=204, dependencies=SCREEN_OR_HOST)
async def work_menu(context: ContextDep, caller: Caller, press: MenuPress) -> None:
    """Work the paddles' menus, as a TV's remote does."""
    await context.tap(lambda table: steps.press_key(table, press.key, press.entry, caller))


@router.post("/next", status_code=204, dependencies=SCREEN_OR_HOST)
async def press_key(context: ContextDep, caller: Caller, press: KeyPress) -> None:
    """Do what the view's `menu` said that a tap or a hold would, unless that has changed."""
    await context.tap(
        lambda table: gestures.follow_key(table, caller, press.gesture, press.meaning)
    )


@router.post("/power-off", status_code=204, dependencies=SCREEN_OR_HOST)
async def power_off(context: ContextDep) -> None:
    """Switch off the computer of an installed service. If it refuses, the view has a notice."""
    await context.call(power.switch_off)
