"""A stored game's verdicts, and what became of each."""

import sqlite3
from dataclasses import replace

from slaptable.contract.past import STANDS, UNDONE, PastContest, Summary
from slaptable.history.hooks import history_of, running_hooks
from slaptable.store.database import damaged
from slaptable.store.shapes import Object, stored
from slaptable_engine.game import REFEREE, Opaque
from slaptable_engine.referee import VerdictView


def read_contests(sql: sqlite3.Connection, game: Summary) -> list[PastContest]:
    """A move's result may name a `contest`, with `undoes_verdict` or `restores_verdict`."""
    contests: list[PastContest] = []
    record = f"Game {game.id}"
    rows = sql.execute(
        "SELECT actor, action, result FROM entries"
        " WHERE game_id = ? AND (actor = ? OR instr(result, '\"contest\"')) ORDER BY number",
        (game.id, REFEREE),
    )
    for actor, action, result_text in rows:
        if actor == REFEREE and stored(Object, action, record).get("type") == "verdict":
            contests.append(PastContest(len(contests) + 1, _verdict(action, game)))
        result = stored(Object, result_text, record)
        number = result.get("contest")
        if type(number) is int and 0 < number <= len(contests):
            contests[number - 1] = _after(contests[number - 1], result, game)
    return contests


def _verdict(text: str, game: Summary) -> VerdictView:
    verdict = stored(VerdictView, text, f"Game {game.id}")
    landed = {landing["seat"] for landing in verdict["landings"]}
    named = {*landed, *verdict["first"], *verdict["last"], *verdict["caught"], *verdict["absent"]}
    seats, current = {player.seat for player in game.seats}, verdict["current"]
    on_turn = {"slap": current in landed, "fake": current in seats, "burst": current is None}
    if not (named <= seats and on_turn[verdict["kind"]]):
        raise damaged(f"Game {game.id}")
    return verdict


def _after(contest: PastContest, result: Opaque, game: Summary) -> PastContest:
    with running_hooks(game.kind, game.id):
        for outcome in history_of(game.kind).outcomes:
            if outcome.applies(result):
                return replace(contest, status=outcome.status)
    if result.get("undoes_verdict"):
        return replace(contest, status=UNDONE)
    if result.get("restores_verdict"):
        return replace(contest, status=STANDS)
    return contest


def reactions_us(verdict: VerdictView) -> dict[int, int]:
    """By seat, how long after the slapper each of the others landed, before handicaps.

    Whoever saw the hand coming and got there first has a negative time. A fake or a burst has
    no moment to count from.
    """
    if verdict["kind"] != "slap" or verdict["current"] is None:
        return {}
    offsets_us = {landing["seat"]: landing["offset_us"] for landing in verdict["landings"]}
    slap_us = offsets_us.pop(verdict["current"])
    return {seat: offset_us - slap_us for seat, offset_us in offsets_us.items()}
