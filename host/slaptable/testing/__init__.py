"""A whole table for tests, with no hardware and no waiting. pytest has it as `slaptable_table`."""

from typing import TYPE_CHECKING

from slaptable.errors import Refusal
from slaptable.lazy import on_first_use

if TYPE_CHECKING:
    from slaptable.testing.virtual_table import NEXT, VirtualTable
else:
    __getattr__, __dir__ = on_first_use(
        __name__,
        NEXT="slaptable.testing.virtual_table:NEXT",
        VirtualTable="slaptable.testing.virtual_table:VirtualTable",
    )

__all__ = ["NEXT", "Refusal", "VirtualTable"]
