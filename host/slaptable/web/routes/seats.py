"""Who sits where, and joining by phone."""

from io import BytesIO
from typing import Annotated

from fastapi import APIRouter, Path, Response
from pydantic import BaseModel, Field

from slaptable.errors import Forbidden, Missing
from slaptable.table.seating import MOST_HANDICAP_MS, PLACES
from slaptable.table.viewer import SCREEN
from slaptable.table.views import view_for
from slaptable.unit.events import PADDLES
from slaptable.web.context import SCREEN_ONLY, Body, Caller, Here

router = APIRouter(tags=["seats"])
Place = Annotated[int, Path(ge=1, le=PLACES)]


class PlaceChange(Body):
    """Only the keys that are sent change."""

    name: str = ""
    paddle: Annotated[int, Field(ge=1, le=PADDLES)] | None = None
    bot: str | None = None
    handicap_ms: Annotated[int, Field(ge=0, le=MOST_HANDICAP_MS)] = 0


class Joining(Body):
    name: str | None = None
    place: Annotated[int, Field(ge=1, le=PLACES)] | None = None


class Joined(BaseModel):
    token: str
    place: int


@router.patch("/places/{place}", status_code=204, dependencies=SCREEN_ONLY)
async def change_place(here: Here, place: Place, change: PlaceChange) -> None:
    """Seat a player or a bot, or change a seat."""
    await here.call(lambda table: table.change_place(place, change.model_dump(exclude_unset=True)))


@router.delete("/places/{place}", status_code=204, dependencies=SCREEN_ONLY)
async def empty_place(here: Here, place: Place) -> None:
    """Between games only."""
    await here.call(lambda table: table.empty_place(place))


@router.delete("/places/{place}/phone", status_code=204)
async def free_phone(here: Here, caller: Caller, place: Place) -> None:
    """Take the seat's token back, so that another phone can join it."""
    await here.call(lambda table: table.free_phone(caller, place))


@router.post("/join")
async def join(here: Here, caller: Caller, joining: Joining) -> Joined:
    """Take a seat. The token is given once, and is the only key to that seat's cards."""
    if caller.role == "seat":
        raise Forbidden("This phone already has a seat.")
    token, place = await here.call(lambda table: table.join(joining.name, joining.place))
    return Joined(token=token, place=place)


@router.get(
    "/join/qr.svg",
    dependencies=SCREEN_ONLY,
    response_class=Response,
    responses={200: {"content": {"image/svg+xml": {}}}},
)
async def qr_code(here: Here) -> Response:
    """The address to join at, for a phone's camera."""
    import segno  # not needed for the first page

    invitation = await here.call(lambda table: view_for(table, SCREEN)["join"])
    if not (invitation and invitation["url"]):
        raise Missing("Phones can join once the table has a network and is started with --lan.")
    picture = BytesIO()
    segno.make_qr(invitation["url"]).save(picture, kind="svg", light="#fff", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")
