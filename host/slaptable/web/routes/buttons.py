"""Learning a USB button for a seat, or for NEXT, and what a keyboard is for."""

from typing import Annotated

from fastapi import APIRouter, Path
from pydantic import Field

from slaptable.inputs.events import NEXT
from slaptable.table.actions import button_actions
from slaptable.table.hardware.buttons import Use
from slaptable.table.seating.seats import PLACES
from slaptable.web.context import SCREEN_OR_HOST, Body, ContextDep

router = APIRouter(tags=["buttons"], dependencies=SCREEN_OR_HOST)


class Lesson(Body):
    place: Annotated[int, Field(ge=NEXT, le=PLACES, description="0 is NEXT")]


class KeyboardUse(Body):
    id: Annotated[str, Field(description="As in the view's `buttons.devices`")]
    use: Use


@router.put("/learning", status_code=204)
async def ask_for_button(context: ContextDep, lesson: Lesson) -> None:
    """The next USB button or key to be pressed, within 30 s, becomes that place's.

    For NEXT it must be held for the setting `hold_ms`. A shorter press is refused, with news.
    """
    await context.call(lambda table: button_actions.ask(table, lesson.place))


@router.delete("/learning", status_code=204)
async def stop_asking(context: ContextDep) -> None:
    """Stop waiting for a button."""
    await context.call(lambda table: button_actions.ask(table, None))


@router.delete("/buttons/{place}", status_code=204)
async def forget_button(
    context: ContextDep, place: Annotated[int, Path(ge=NEXT, le=PLACES, description="0 is NEXT")]
) -> None:
    """Forget that place's button."""
    await context.call(lambda table: button_actions.forget(table, place))


@router.put("/keyboard", status_code=204)
async def say_what_a_keyboard_is_for(context: ContextDep, answer: KeyboardUse) -> None:
    """A keyboard for `paddles` is taken from other programs while any key of it is learned."""
    await context.call(lambda table: button_actions.say_use(table, answer.id, answer.use))
