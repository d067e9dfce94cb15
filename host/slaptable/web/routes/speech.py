"""The announcer's voice."""

import asyncio
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from slaptable.appliance.voice import speech
from slaptable.web.context import Body, Caller, ContextDep
from slaptable.web.wanted import while_wanted

LONGEST_SENTENCE = 500

router = APIRouter(tags=["table"])
# The screen and the host announce the game, so neither waits behind anybody else's sentences.
_OWN_QUEUES = {role: ThreadPoolExecutor(1, "voice") for role in ("screen", "host")}
_SHARED_QUEUE = ThreadPoolExecutor(1, "voice")


class Sentence(Body):
    text: Annotated[str, Field(max_length=LONGEST_SENTENCE)]


@router.post("/speech", response_class=Response, responses={200: {"content": {"audio/wav": {}}}})
async def speak(
    request: Request, context: ContextDep, caller: Caller, sentence: Sentence
) -> Response:
    """These words as sound, made on the table with espeak-ng."""
    role = await context.look(lambda table: caller.role_in(table.setup))
    queue, wanted = _OWN_QUEUES.get(role, _SHARED_QUEUE), Future[None]()
    with context.access.open_connection(request):  # This limit bounds the queues.
        speaking = asyncio.wrap_future(queue.submit(speech, sentence.text, wanted))
        speaking.add_done_callback(lambda _: wanted.cancel())
        sound = await while_wanted(request, context, speaking)
    return Response(sound, media_type="audio/wav")
