"""Checking the unit, and working the simulated one."""

import asyncio
from dataclasses import asdict
from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from slaptable.table.table import Table
from slaptable.unit.events import NEXT, PADDLES
from slaptable.web.context import SCREEN_ONLY, Body, Here

router = APIRouter(tags=["unit"], dependencies=SCREEN_ONLY)


class Finding(BaseModel):
    topic: str
    level: Literal["ok", "warn", "fail"]
    text: str
    remedy: str | None


class Findings(BaseModel):
    unit: list[Finding]
    paddles: list[Finding]


class Checking(Body):
    paddle: Annotated[int, Field(ge=NEXT, le=PADDLES, description="0 is NEXT")]


class Cable(Body):
    plugged: bool


@router.get("/check")
async def findings(here: Here) -> Findings:
    """What is right and wrong with the unit and, during a check, with each paddle."""
    from slaptable.doctor.findings import examine, paddle_finding  # not needed for the first page

    status, health, check = await here.call(
        lambda table: (
            table.top.status,
            table.top.unit.health(),
            table.top.check.view(table.clock()),
        )
    )
    unit = await asyncio.to_thread(examine, status, health)
    paddles = [
        paddle_finding(switch["paddle"], switch["presses"], switch["bounce_us"], switch["stuck"])
        for switch in (check["paddles"] if check else [])
    ]
    return Findings(
        unit=[Finding(**asdict(finding)) for finding in unit],
        paddles=[Finding(**asdict(finding)) for finding in paddles],
    )


@router.put("/check", status_code=204)
async def check_paddle(here: Here, checking: Checking) -> None:
    """Pause play, and light one paddle's lamp."""
    await here.call(lambda table: table.check_paddle(checking.paddle))


@router.delete("/check", status_code=204)
async def end_check(here: Here) -> None:
    """Go back to play."""
    await here.call(lambda table: table.check_paddle(None))


@router.put("/sim/cable", status_code=204)
async def move_cable(here: Here, cable: Cable) -> None:
    """Unplug the simulated unit, or plug it in."""
    sim = here.simulator()
    (sim.plug if cable.plugged else sim.unplug)()


@router.post("/sim/demo", status_code=204)
async def start_demo(here: Here) -> None:
    """Simulated players play a game of Hands Down on the simulated switches."""
    here.simulator()
    await here.call(Table.start_demo)
