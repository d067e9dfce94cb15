"""What one game adds to the record of each person and each partnership in it."""

import logging
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from slaptable.contract.past import STANDS, Summary
from slaptable.dates import day_of
from slaptable.errors import Fault, Missing
from slaptable.history.archive import people_in, read_summary
from slaptable.history.contests import reactions_us, read_contests
from slaptable.history.hooks import game_name
from slaptable.people.people import Roster
from slaptable.store.database import Database
from slaptable_engine.game import Side
from slaptable_engine.referee import VerdictView

log = logging.getLogger(__name__)

# These say whom a result was gained against. A game with no result has no opponents.
PEOPLE, BOTS, NO_RESULT = "people", "bots", ""


@dataclass
class Appearance:
    game: str
    day: str | None
    opponents: str = NO_RESULT
    won: bool = False
    score: float = 0  # SQLite's integers could overflow in a sum.
    best_round: int | None = None
    slaps: int = 0
    slaps_last: int = 0
    fakes_made: int = 0
    fakes_fallen_for: int = 0
    reactions_ms: list[int] = field(default_factory=list)


# Each key holds the id of one person, or those of partners in rising order.
Appearances = dict[tuple[int, ...], Appearance]


def appearances(database: Database, games: Iterable[int]) -> dict[int, Appearances]:
    """Leaves out games in the bin, and any that cannot be read, which must spoil no record."""
    summaries, found = [], {}
    for game_id in games:
        with suppress(Missing), _logging_faults(), database.read() as sql:
            summaries.append(read_summary(sql, game_id))
    with database.read() as sql:
        people = people_in(sql, summaries)
    for game in summaries:
        with _logging_faults(), database.read() as sql:
            found[game.id] = _appearances(sql, game, people)
    return found


@contextmanager
def _logging_faults() -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        log.error("A game is left out of the players' records. %s", fault)


def _appearances(sql: sqlite3.Connection, game: Summary, known: Roster) -> Appearances:
    (bot_seats,) = sql.execute(
        "SELECT bot_seats | 0 FROM games WHERE id = ?", (game.id,)
    ).fetchone()
    people = {each.seat: each.person for each in game.seats if not bot_seats >> each.seat & 1}
    named = {seat: known[id].id for seat, id in people.items() if id and known[id].name}
    name, day = game_name(game.kind), day_of(game.local_time)
    opponents = _opponents(game, people)

    def result(side: Side | None) -> Appearance:
        if side is None:
            return Appearance(name, day)
        return Appearance(name, day, opponents, side.won, float(side.score), side.best_round)

    sides = {seat: side for side in game.sides for seat in side.seats}
    by_seat = {each.seat: result(sides.get(each.seat)) for each in game.seats}
    for contest in read_contests(sql, game):
        if contest.status == STANDS:
            _count(contest.verdict, by_seat)
    # Somebody who had two seats counts once, by the last seat that was on a side.
    found: Appearances = {
        (named[seat],): by_seat[seat] for seat in sorted(named, key=sides.__contains__)
    }
    for side in game.sides:
        partners = {named.get(seat, 0) for seat in side.seats}
        if len(partners) > 1 and all(partners):
            found[tuple(sorted(partners))] = result(side)
    return found


def _opponents(game: Summary, people: Mapping[int, object]) -> str:
    if not (game.over and any(side.won or side.score for side in game.sides)):
        return NO_RESULT
    sides_with_people = sum(any(seat in people for seat in side.seats) for side in game.sides)
    return PEOPLE if sides_with_people > 1 else BOTS


def _count(verdict: VerdictView, by_seat: Mapping[int, Appearance]) -> None:
    if verdict["kind"] == "fake" and verdict["current"]:
        by_seat[verdict["current"]].fakes_made += bool(verdict["caught"])
        for seat in verdict["caught"]:
            by_seat[seat].fakes_fallen_for += 1
    elif verdict["kind"] == "slap":
        reactions = reactions_us(verdict)
        for seat, reaction_us in reactions.items():
            by_seat[seat].reactions_ms.append(round(reaction_us / 1000))
        for seat in (*reactions, *verdict["absent"]):
            by_seat[seat].slaps += 1
            by_seat[seat].slaps_last += seat in verdict["last"]
