"""What is chosen before the free referee starts."""

from typing import Annotated, Literal

from typing_extensions import TypedDict

from slaptable_engine.forms import Choice

Spotlight = Literal["first", "last"]


class Settings(TypedDict):
    spotlight: Annotated[
        Spotlight,
        Choice(
            "Light the lamp of",
            {"first": "First", "last": "Last"},
            help="Handicaps count only towards who was last.",
            remembered=True,
        ),
    ]
