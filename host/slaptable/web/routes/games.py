"""Starting games and playing them."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Path
from pydantic import BaseModel, ConfigDict, Field

from slaptable.table.seating import PLACES
from slaptable.table.table import Table
from slaptable.web.context import ANYONE_AT_THE_TABLE, SCREEN_ONLY, Body, Caller, Here
from slaptable.web.routes.seats import Joined
from slaptable_engine.catalog import KINDS, game_type

router = APIRouter(tags=["games"])
GameId = Annotated[int, Path(ge=1, lt=2**53)]


class Kind(BaseModel):
    kind: str
    title: str
    fewest: int
    most: int
    dealt: bool
    bots: list[str]


class NewGame(Body):
    kind: Annotated[str, Field(examples=list(KINDS))]
    options: dict[str, Any] = Field(default_factory=dict)


class SoloGame(NewGame):
    name: str = "You"
    bot: str | None = None
    players: Annotated[int, Field(ge=2, le=PLACES)] = 4


class Action(Body):
    """Each game has its own types, and its own further keys for each."""

    model_config = ConfigDict(extra="allow")
    type: str


class Acting(Body):
    game: int
    after: Annotated[int, Field(ge=0, description="The game's version, as the player saw it")]
    action: Action


class Acted(BaseModel):
    version: int


class Asking(Body):
    question: dict[str, Any]


class NextPress(Body):
    hold: bool = False


@router.get("/kinds", dependencies=ANYONE_AT_THE_TABLE)
async def kinds() -> list[Kind]:
    """Every kind of game that the table can run."""
    loaded = await asyncio.to_thread(lambda: {kind: game_type(kind) for kind in KINDS})
    return [
        Kind(
            kind=kind,
            title=rules.title,
            fewest=rules.players[0],
            most=rules.players[-1],
            dealt=rules.dealt,
            bots=list(rules.bots),
        )
        for kind, rules in loaded.items()
    ]


@router.post("/games", status_code=204, dependencies=SCREEN_ONLY)
async def start(here: Here, new: NewGame) -> None:
    """Start a game for those seated. Any other waits in the history."""
    await here.call(lambda table: table.start(new.kind, new.options))


@router.post("/solo", dependencies=SCREEN_ONLY)
async def start_solo(here: Here, solo: SoloGame) -> Joined:
    """Start a dealt game for one person and bots."""
    token, place = await here.call(
        lambda table: table.start_solo(solo.kind, solo.options, solo.name, solo.bot, solo.players)
    )
    return Joined(token=token, place=place)


@router.post("/games/{id}/resume", status_code=204, dependencies=SCREEN_ONLY)
async def resume(here: Here, id: GameId) -> None:
    """Go on with a stored game, with its seats."""
    await here.call(lambda table: table.resume(id))


@router.delete("/game", status_code=204, dependencies=SCREEN_ONLY)
async def put_aside(here: Here) -> None:
    """Return to set-up. The game waits in the history."""
    await here.call(Table.put_aside)


@router.post("/game/rematch", status_code=204)
async def rematch(here: Here, caller: Caller) -> None:
    """The same game again, with the same seats."""
    await here.call(lambda table: table.rematch(caller))


@router.post("/game/actions")
async def act(here: Here, caller: Caller, acting: Acting) -> Acted:
    """Make a move, as the caller's seat or as the table. It is on disk before the answer."""
    action = acting.action.model_dump()
    version = await here.call(lambda table: table.act(caller, acting.game, acting.after, action))
    return Acted(version=version)


@router.post("/game/questions")
async def ask(here: Here, caller: Caller, asking: Asking) -> dict[str, Any]:
    """A hint or a preview. Changes nothing."""
    return await here.call(lambda table: table.ask(caller, asking.question))


@router.post("/game/next", status_code=204, dependencies=SCREEN_ONLY)
async def press_next(here: Here, press: NextPress) -> None:
    """Tap or hold NEXT."""
    await here.call(lambda table: table.press_next(press.hold))
