"""Requests that are sent again, because their answers were lost."""

import asyncio

import httpx
import pytest
from starlette.responses import PlainTextResponse

from slaptable.web.repeats import Repeats
from tests.support.daemon import LAN_FLAGS, PHONE_HOST, Daemon


def under(key):
    return {"Idempotency-Key": str(key)}


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    with Daemon(tmp_path_factory.mktemp("table"), *LAN_FLAGS) as daemon:
        yield daemon


def test_a_repeat_gets_the_first_answer_and_changes_nothing(daemon):
    first, second = (
        daemon.api.post("/api/join", json={"name": "Ana"}, headers=under(1)) for _ in range(2)
    )
    assert first.json() == second.json()
    for key in (2, 2, 3, 3):
        swap = daemon.api.post(
            f"/api/places/{key - 1}/swap", json={"other": key}, headers=under(key)
        )
        assert swap.status_code == 204
    assert daemon.view(first.json()["token"])["you"]["place"] == 3


@pytest.mark.parametrize("other", [{"Host": PHONE_HOST}, {"Via": "1.1 a"}, {"X-Table-Code": "A"}])
def test_an_answer_is_not_repeated_to_another_caller(daemon, other):
    daemon.api.post("/api/join/code", headers=under(1)).raise_for_status()
    assert daemon.api.post("/api/join/code", headers={**under(1), **other}).status_code == 401


def test_another_body_is_another_request(daemon):
    for name in ("One", "Two"):
        daemon.api.patch("/api/places/8", json={"name": name}, headers=under("same"))
    assert daemon.view()["seats"][-1]["name"] == "Two"


def runs_of(*rounds, status=200, size=0):
    """How often a route runs for these keys. Those of one round are sent at the same time."""
    runs = []

    async def route(scope, receive, send):
        runs.append(scope)
        await asyncio.sleep(0)
        await PlainTextResponse("x" * size, status)(scope, receive, send)

    async def send_all():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(Repeats(route))) as client:
            for keys in rounds:
                sent = (client.post("http://table.test/", headers=under(key)) for key in keys)
                assert {answer.status_code for answer in await asyncio.gather(*sent)} == {status}

    asyncio.run(send_all())
    return len(runs)


def test_a_repeat_waits_for_a_request_that_is_still_running():
    assert runs_of([1, 1, 1]) == 1


def test_a_refusal_or_a_long_speech_is_not_kept():
    assert runs_of([1], [1], status=409) == runs_of([1], [1], size=100_000) == 2
