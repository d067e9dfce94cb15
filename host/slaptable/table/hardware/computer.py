"""The computer that the table runs on."""

from dataclasses import dataclass
from typing import Literal

from slaptable.table.hardware.upkeep import Upkeep

Power = Literal["on", "off"]  # It is "off" from the moment that somebody asks for that.


@dataclass(frozen=True)
class Lan:
    url: str | None  # None until the computer has a network.

    def join_url(self, code: str) -> str | None:
        return self.url and f"{self.url}/play#{code}"


@dataclass
class Computer:
    upkeep: Upkeep
    lan: Lan | None = None  # None while phones cannot join.
    power: Power | None = None  # None unless the table may switch the computer off.
