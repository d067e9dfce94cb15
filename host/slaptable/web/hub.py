"""Hands each new view to the sockets that want it."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field

from slaptable.errors import Unknown
from slaptable.table.viewer import Viewer


@dataclass(eq=False)
class Mailbox:
    """Holds the newest view only, so a phone that stops reading delays nobody."""

    viewer: Viewer
    _newest: str | Unknown = ""
    _filled: asyncio.Event = field(default_factory=asyncio.Event)

    def put(self, view: str | Unknown) -> None:
        if view != self._newest:
            self._newest = view
            self._filled.set()

    async def take(self) -> str:
        await self._filled.wait()
        self._filled.clear()
        if isinstance(self._newest, Unknown):
            raise Unknown(*self._newest.args)
        return self._newest


class Hub:
    def __init__(self) -> None:
        self.mailboxes: set[Mailbox] = set()
        self.loop: asyncio.AbstractEventLoop | None = None

    @property
    def viewers(self) -> frozenset[Viewer]:
        return frozenset(mailbox.viewer for mailbox in self.mailboxes)

    def publish(self, views: Mapping[Viewer, str | Unknown]) -> None:
        """Called on the table's thread."""
        if views and self.loop:
            self.loop.call_soon_threadsafe(self._deliver, views)

    def _deliver(self, views: Mapping[Viewer, str | Unknown]) -> None:
        for mailbox in self.mailboxes:
            if mailbox.viewer in views:
                mailbox.put(views[mailbox.viewer])
