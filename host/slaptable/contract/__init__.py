"""What a game may use of the table. Plug-ins import it from `slaptable.games`."""

from typing import TYPE_CHECKING

from slaptable.lazy import on_first_use

# Annotations name these as "contract.Documents", so that `typing.get_type_hints` can find them.
if TYPE_CHECKING:
    from fastapi import APIRouter

    from slaptable.store.documents import Documents
else:
    __getattr__, __dir__ = on_first_use(
        __name__, APIRouter="fastapi:APIRouter", Documents="slaptable.store.documents:Documents"
    )

__all__ = ["APIRouter", "Documents"]
