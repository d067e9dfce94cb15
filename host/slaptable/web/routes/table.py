"""The table as a whole: its health, its view and its settings."""

from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from slaptable import VERSION
from slaptable.table import gestures
from slaptable.table.actions import power, seat_actions
from slaptable.table.menus import steps
from slaptable.table.seating.settings import Settings
from slaptable.table.views.build import view_for
from slaptable.table.views.types import View
from slaptable.web.context import SCREEN_OR_HOST, Body, Caller, ContextDep

router = APIRouter(tags=["table"])


class Health(BaseModel):
    status: str
    version: str
    unit: str


class SettingsChange(Body):
    """Only the keys that are sent change."""

    sound: bool = Settings.sound
    announcer: bool = Settings.announcer
    slap_window_ms: Annotated[int, Field(ge=100, le=2000)] = Settings.slap_window_ms
    slap_timeout_ms: Annotated[int, Field(ge=200, le=10_000)] = Settings.slap_timeout_ms
    fake_window_ms: Annotated[int, Field(ge=100, le=5000)] = Settings.fake_window_ms
    rearm_ms: Annotated[int, Field(ge=0, le=5000)] = Settings.rearm_ms
    tie_us: Annotated[int, Field(ge=0, le=100_000)] = Settings.tie_us
    longest_delay_ms: Annotated[int, Field(ge=0, le=10_000)] = Settings.longest_delay_ms
    jolt_us: Annotated[int, Field(ge=0, le=10_000)] = Settings.jolt_us
    jolt_window_ms: Annotated[int, Field(ge=0, le=100)] = Settings.jolt_window_ms
    repeat_ms: Annotated[int, Field(ge=0, le=2000)] = Settings.repeat_ms
    hold_ms: Annotated[int, Field(ge=300, le=3000)] = Settings.hold_ms
    reaction_ms: Annotated[int, Field(ge=0, le=2000)] = Settings.reaction_ms
    public_place: bool = Settings.public_place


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
async def change_settings(context: ContextDep, change: SettingsChange) -> None:
    """Sound, and the referee's times."""
    await context.call(
        lambda table: seat_actions.change_settings(table, change.model_dump(exclude_unset=True))
    )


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
