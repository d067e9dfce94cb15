"""What one game adds to the record of each person in it."""

import re
import sqlite3
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from slaptable.errors import Missing
from slaptable.history.archive import read_summary
from slaptable.history.contests import reactions_us, read_contests
from slaptable_engine.game import Json

_UNNAMED = re.compile(r"player( \d+)?", re.IGNORECASE)  # somebody else every evening


@dataclass
class Appearance:
    name: str
    best_round: int | None
    counts: Counter[str] = field(default_factory=Counter)
    reactions_ms: list[int] = field(default_factory=list)


def appearances(sql: sqlite3.Connection, game_id: int) -> list[Appearance]:
    try:
        game = read_summary(sql, game_id)
    except Missing:  # a demo, or removed
        return []
    (bot_seats,) = sql.execute("SELECT bot_seats FROM games WHERE id = ?", (game_id,)).fetchone()
    people = [player for player in game.seats if not bot_seats >> player.seat & 1]
    sides = {seat: side for side in game.sides for seat in side.seats}
    by_seat = {
        seat: Appearance(game.seats[seat - 1].name, sides[seat].best_round) for seat in sides
    }

    if game.over:
        against = "" if len({sides[person.seat] for person in people}) > 1 else "_against_bots"
        for seat, side in sides.items():
            by_seat[seat].counts.update({f"games{against}": 1, f"wins{against}": int(side.won)})

    for contest in read_contests(sql, game_id):
        if contest.status == "stands":
            _count(contest.verdict, by_seat)
    return [by_seat[person.seat] for person in people if not _UNNAMED.fullmatch(person.name)]


def _count(verdict: Json, by_seat: Mapping[int, Appearance]) -> None:
    if verdict["kind"] == "fake":
        by_seat[verdict["current"]].counts["fakes_made"] += bool(verdict["caught"])
        for seat in verdict["caught"]:
            by_seat[seat].counts["fakes_fallen_for"] += 1
    elif verdict["kind"] == "slap":
        reactions = reactions_us(verdict)
        for seat, reaction_us in reactions.items():
            by_seat[seat].reactions_ms.append(round(reaction_us / 1000))
        for seat in (*reactions, *verdict["absent"]):
            by_seat[seat].counts.update(slaps=1, slaps_last=int(seat in verdict["last"]))
