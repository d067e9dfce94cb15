"""The table as a whole: its health, its view and its settings."""

from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from slaptable import VERSION
from slaptable.table.setup import Settings
from slaptable.table.views import view_for
from slaptable.web.context import SCREEN_ONLY, Body, Caller, Here

router = APIRouter(tags=["table"])


class Health(BaseModel):
    status: str
    version: str
    unit: str


class SettingsChange(Body):
    """Only the keys that are sent change."""

    sound: bool = Settings.sound
    slap_window_ms: Annotated[int, Field(ge=100, le=2000)] = Settings.slap_window_ms
    slap_timeout_ms: Annotated[int, Field(ge=200, le=10_000)] = Settings.slap_timeout_ms
    fake_window_ms: Annotated[int, Field(ge=100, le=5000)] = Settings.fake_window_ms
    rearm_ms: Annotated[int, Field(ge=0, le=5000)] = Settings.rearm_ms
    tie_us: Annotated[int, Field(ge=0, le=100_000)] = Settings.tie_us


@router.get("/health")
async def health(here: Here) -> Health:
    """Answers once the table is running, with or without a unit."""
    unit = await here.call(lambda table: table.top.status.state)
    return Health(status="ok", version=VERSION, unit=unit)


@router.get("/view")
async def view(here: Here, caller: Caller) -> dict[str, Any]:
    """All that the caller may see, as the socket sends it."""
    return await here.call(lambda table: view_for(table, caller))


@router.patch("/settings", status_code=204, dependencies=SCREEN_ONLY)
async def change_settings(here: Here, change: SettingsChange) -> None:
    """Sound, and the referee's times."""
    await here.call(lambda table: table.change_settings(change.model_dump(exclude_unset=True)))
