"""What a step has for the world outside the table, until the loop sends it."""

from dataclasses import dataclass, field

from slaptable.inputs.events import Tone
from slaptable.table.play.events import Event


@dataclass
class Outbox:
    events: list[Event] = field(default_factory=list)
    tune: tuple[Tone, ...] | None = None
    switches: list[int] = field(default_factory=list)  # The demo's bots tap these paddles.
    hotspot: bool | None = None  # True to switch it on, and False to switch it off.
    switch_off: bool = False
