"""A stored game's verdicts, and what became of each."""

import json
import sqlite3
from dataclasses import dataclass, replace
from typing import Literal

from slaptable_engine.game import REFEREE, Json


@dataclass(frozen=True)
class Contest:
    number: int  # from 1, counting those that were undone
    verdict: Json
    status: Literal["stands", "no-pair", "undone"] = "stands"


def read_contests(sql: sqlite3.Connection, game_id: int) -> list[Contest]:
    """A move's result may name a `contest`, with `undoes_verdict` or `restores_verdict`."""
    contests: dict[int, Contest] = {}
    rows = sql.execute(
        "SELECT actor, action, result FROM entries"
        " WHERE game_id = ? AND (actor = ? OR instr(result, '\"contest\"')) ORDER BY number",
        (game_id, REFEREE),
    )
    for actor, action_text, result_text in rows:
        action, result = json.loads(action_text), json.loads(result_text)
        if action.pop("type") == "verdict" and actor == REFEREE:
            contests[len(contests) + 1] = Contest(len(contests) + 1, action)
        if contest := contests.get(result.get("contest")):
            contests[contest.number] = _after(contest, result)
    return list(contests.values())


def _after(contest: Contest, result: Json) -> Contest:
    if result.get("outcome") == "no-pair":
        return replace(contest, status="no-pair")
    if result.get("undoes_verdict"):
        return replace(contest, status="undone")
    if result.get("restores_verdict"):
        return replace(contest, status="stands")
    return contest


def reactions_us(verdict: Json) -> dict[int, int]:
    """By seat, how long after the slapper each of the others landed, before handicaps.

    Whoever saw the hand coming and got there first has a negative time. A fake or a burst has
    no moment to count from.
    """
    if verdict["kind"] != "slap":
        return {}
    offsets_us = {landing["seat"]: landing["offset_us"] for landing in verdict["landings"]}
    slap_us = offsets_us.pop(verdict["current"])
    return {seat: offset_us - slap_us for seat, offset_us in offsets_us.items()}
