"""A request that is sent again under the same `Idempotency-Key` is carried out only once.

Safari can send a request on a connection that has just been closed, and Wi-Fi can lose an answer.
A page cannot tell which it was, so it sends the request again.
"""

import asyncio
from collections.abc import Hashable

from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from slaptable.web.access import peer
from slaptable.web.gate import replaying

ANSWERS_KEPT = 256
_LARGEST_KEPT = 64 * 1024  # anything larger is speech, which may as well be made again
_CALLER_HEADERS = ("host", "authorization", "x-table-code", "x-as-screen")


class Repeats:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._answers: dict[Hashable, asyncio.Task[list[Message]]] = {}  # the oldest first

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (key := _key_of(scope)) is None:
            await self._app(scope, receive, send)
            return
        whole = await receive()  # the gate has read all of the body
        key = (key, hash(whole.get("body")))
        if key not in self._answers:
            again = replaying(whole, receive)
            self._answers[key] = asyncio.create_task(self._answer(key, scope, again))
        for message in await asyncio.shield(self._answers[key]):
            await send(dict(message))

    async def _answer(self, key: Hashable, scope: Scope, receive: Receive) -> list[Message]:
        """A refusal has changed nothing and is not kept, so strangers cannot crowd answers out."""
        answer: list[Message] = []

        async def note(message: Message) -> None:
            answer.append(message)

        try:
            await self._app(scope, receive, note)
        finally:
            size = sum(len(message.get("body", b"")) for message in answer)
            if not answer or answer[0]["status"] >= 300 or size > _LARGEST_KEPT:
                del self._answers[key]
            done = [each for each, task in self._answers.items() if task.done()]
            for oldest in done[: 1 - ANSWERS_KEPT]:  # this one is not done yet
                del self._answers[oldest]
        return answer


def _key_of(scope: Scope) -> Hashable | None:
    """An answer may hold a token, so it is only ever given again to the same caller."""
    if scope["type"] != "http" or scope["method"] == "GET":
        return None
    request = Request(scope)
    if not (key := request.headers.get("idempotency-key")):
        return None
    caller = (peer(request), *map(request.headers.get, _CALLER_HEADERS))
    return (key, request.method, scope["path"], scope["query_string"], *caller)
