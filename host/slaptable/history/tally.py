"""What one game adds to the record of each person and each partnership in it."""

import logging
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from slaptable.contract.past import STANDS, Summary
from slaptable.errors import Fault, Missing
from slaptable.history.archive import people_in, read_summary
from slaptable.history.contests import reactions_us, read_contests
from slaptable.people.people import Roster
from slaptable.store.database import Database
from slaptable_engine.referee import VerdictView

log = logging.getLogger(__name__)


@dataclass
class Appearance:
    people: tuple[int, ...]  # The id of one person, or those of partners in rising order.
    best_round: int | None
    counts: Counter[str] = field(default_factory=Counter)
    reactions_ms: list[int] = field(default_factory=list)


def appearances(database: Database, games: Iterable[int]) -> dict[int, list[Appearance]]:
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


def _appearances(sql: sqlite3.Connection, game: Summary, known: Roster) -> list[Appearance]:
    (bot_seats,) = sql.execute(
        "SELECT bot_seats | 0 FROM games WHERE id = ?", (game.id,)
    ).fetchone()
    people = [player for player in game.seats if not bot_seats >> player.seat & 1]
    sides = {seat: side for side in game.sides for seat in side.seats}
    best_rounds = {seat: side.best_round for seat, side in sides.items()}
    by_seat = {each.seat: Appearance((), best_rounds.get(each.seat)) for each in game.seats}

    if game.over:
        against = "" if len({sides.get(person.seat) for person in people}) > 1 else "_against_bots"
        for seat, side in sides.items():
            by_seat[seat].counts.update({f"games{against}": 1, f"wins{against}": int(side.won)})

    for contest in read_contests(sql, game):
        if contest.status == STANDS:
            _count(contest.verdict, by_seat)
    named = {}
    for each in people:
        if each.person and (person := known[each.person]).name:
            named[each.seat] = by_seat[each.seat]
            named[each.seat].people = (person.id,)
    teams = (side.seats for side in game.sides if len(side.seats) > 1)
    partnerships = ([named[seat] for seat in seats] for seats in teams if named.keys() >= {*seats})
    return [*named.values(), *map(_together, partnerships)]


def _together(partners: Sequence[Appearance]) -> Appearance:
    """Partners share their games, their wins and their best round."""
    people = sorted(person for partner in partners for person in partner.people)
    shared = {key: n for key, n in partners[0].counts.items() if key.startswith(("games", "wins"))}
    return Appearance(tuple(people), partners[0].best_round, Counter(shared))


def _count(verdict: VerdictView, by_seat: Mapping[int, Appearance]) -> None:
    if verdict["kind"] == "fake" and verdict["current"]:
        by_seat[verdict["current"]].counts["fakes_made"] += bool(verdict["caught"])
        for seat in verdict["caught"]:
            by_seat[seat].counts["fakes_fallen_for"] += 1
    elif verdict["kind"] == "slap":
        reactions = reactions_us(verdict)
        for seat, reaction_us in reactions.items():
            by_seat[seat].reactions_ms.append(round(reaction_us / 1000))
        for seat in (*reactions, *verdict["absent"]):
            by_seat[seat].counts.update(slaps=1, slaps_last=int(seat in verdict["last"]))
