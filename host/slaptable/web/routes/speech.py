"""The announcer's voice."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from slaptable.appliance.voice import speech
from slaptable.web.context import ANYONE_AT_THE_TABLE, Body, ContextDep

LONGEST_SENTENCE = 500

router = APIRouter(tags=["table"])
_voices = ThreadPoolExecutor(2, "voice")  # so that no amount of talk holds up other routes


class Sentence(Body):
    text: Annotated[str, Field(max_length=LONGEST_SENTENCE)]


@router.post(
    "/speech",
    dependencies=ANYONE_AT_THE_TABLE,
    response_class=Response,
    responses={200: {"content": {"audio/wav": {}}}},
)
async def speak(request: Request, context: ContextDep, sentence: Sentence) -> Response:
    """These words as sound, made on the table with espeak-ng."""
    with context.access.open_connection(request):  # or sentences could queue without end
        sound = await asyncio.wrap_future(_voices.submit(speech, sentence.text))
    return Response(sound, media_type="audio/wav")
