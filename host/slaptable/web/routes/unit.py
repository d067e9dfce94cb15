"""Saying which board is the unit, checking it, and working the simulated one."""

import asyncio
from dataclasses import asdict
from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from slaptable.doctor.findings import examine, paddle_finding
from slaptable.errors import Missing
from slaptable.inputs.events import MOST_PADDLES, NEXT
from slaptable.table.actions import game_actions
from slaptable.web.context import SCREEN_OR_HOST, Body, Caller, ContextDep

router = APIRouter(tags=["unit"], dependencies=SCREEN_OR_HOST)


class Finding(BaseModel):
    topic: str
    level: Literal["ok", "warn", "fail"]
    text: str
    remedy: str | None


class Findings(BaseModel):
    unit: list[Finding]
    paddles: list[Finding]


class Checking(Body):
    paddle: Annotated[int, Field(ge=NEXT, le=MOST_PADDLES, description="0 is NEXT")]


class BoardAnswer(Body):
    port: Annotated[str, Field(description="Of one of the view's `unit.boards`")]
    is_unit: bool


class Cable(Body):
    plugged: bool


@router.post("/unit/boards", status_code=204)
async def answer_about_board(context: ContextDep, answer: BoardAnswer) -> None:
    """With a yes, the board is tried once. With a no, it is not asked about again."""
    status = await context.look(lambda table: table.unit.status)
    if answer.port not in (board.port for board in status.boards):
        raise Missing("No board is waiting on that port. Have another look.")
    context.serial_unit.answer(answer.port, answer.is_unit)


@router.get("/check")
async def findings(context: ContextDep) -> Findings:
    """What is right and wrong with the unit and, during a check, with each paddle."""
    status, check = await context.look(
        lambda table: (table.unit.status, table.unit.check.view(table.clock()))
    )
    unit = await asyncio.to_thread(examine, status, context.unit.health())
    paddles = [
        paddle_finding(at["paddle"], at["presses"], at["bounce_us"], at["stuck"], at["jolts"])
        for at in (check["paddles"] if check else [])
    ]
    return Findings(
        unit=[Finding(**asdict(finding)) for finding in unit],
        paddles=[Finding(**asdict(finding)) for finding in paddles],
    )


@router.put("/check", status_code=204)
async def check_paddle(context: ContextDep, caller: Caller, checking: Checking) -> None:
    """Pause play, and light one paddle's lamp. A check that is left alone ends by itself."""
    await context.call(lambda table: table.check_paddle(checking.paddle, caller))


@router.delete("/check", status_code=204)
async def end_check(context: ContextDep) -> None:
    """Go back to play."""
    await context.call(lambda table: table.check_paddle(None))


@router.put("/sim/cable", status_code=204)
async def move_cable(context: ContextDep, cable: Cable) -> None:
    """Unplug the simulated unit, or plug it in."""
    sim = context.simulator()
    (sim.plug if cable.plugged else sim.unplug)()


@router.post("/sim/demo", status_code=204)
async def start_demo(context: ContextDep) -> None:
    """Simulated players play a game on the simulated switches."""
    context.simulator()
    if (kind := context.catalog.demo_kind) is None:
        raise Missing("No installed game has a demo.")
    await context.call(lambda table: game_actions.start_demo(table, kind))
