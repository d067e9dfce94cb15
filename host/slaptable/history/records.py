"""The players' records, read from the running sums of a `RecordFile`."""

from dataclasses import dataclass, fields
from statistics import median

from slaptable.history.sums import Sums, Total
from slaptable.people.names import name_key
from slaptable.people.people import Roster
from slaptable.store.shapes import parsed

MOST_LISTED = 200
CHARTED_GAMES = 20
RECENT_SLAPS = 30
FEWEST_SLAPS = 5  # Fewer slaps say more about luck than about the player.


@dataclass(frozen=True)
class Form:
    """How quick a player was in one game."""

    game: int
    reaction_ms: int


@dataclass(frozen=True)
class Merged:
    """Somebody who was merged into a player. That can be taken back."""

    id: int
    name: str


@dataclass(frozen=True)
class Record:
    id: int
    name: str
    merged: list[Merged]
    last_game: int
    best_round: int | None
    best_round_game: int | None
    reaction_ms: int | None  # This is the median of the latest slaps.
    form: list[Form]  # The oldest is first.
    games: int = 0  # These are finished games with a person on another side.
    wins: int = 0
    games_against_bots: int = 0
    wins_against_bots: int = 0
    slaps: int = 0  # The other players' slaps that this player had to answer.
    slaps_last: int = 0
    fakes_made: int = 0  # Only those that caught somebody count.
    fakes_fallen_for: int = 0


@dataclass(frozen=True)
class Partnership:
    """People who have played as one team, whatever they called it."""

    names: list[str]
    last_game: int
    best_round: int | None
    best_round_game: int | None
    games: int
    wins: int
    games_against_bots: int
    wins_against_bots: int


def list_records(sums: Sums) -> list[Record]:
    totals, people = _latest(sums, partnerships=False)
    records = [_record(sums, total, people) for total in totals]
    return sorted(records, key=lambda each: (each.last_game, name_key(each.name)), reverse=True)


def list_partnerships(sums: Sums) -> list[Partnership]:
    figures, partnerships = [each.name for each in fields(Partnership)][1:], []
    totals, people = _latest(sums, partnerships=True)
    for total in totals:
        names = (people[id].name or "" for id in total.people)
        record = _record(sums, total, people)
        partnerships.append(
            Partnership(sorted(names, key=name_key), *(getattr(record, f) for f in figures))
        )
    return sorted(partnerships, key=lambda each: (each.last_game, each.names), reverse=True)


def _latest(sums: Sums, partnerships: bool) -> tuple[list[Total], Roster]:
    totals = sums.latest(partnerships, MOST_LISTED)
    return totals, sums.roster(person for total in totals for person in total.people)


def find_record(sums: Sums, person: int) -> Record | None:
    total = sums.total_of(person)
    return total and _record(sums, total, sums.roster(total.people))


def _record(sums: Sums, total: Total, people: Roster) -> Record:
    player, last_game, counts = total
    sql, person = sums.sql, people[total.people[0]]
    merged = [
        Merged(each.id, each.name or "")
        for each in people.merged()
        if each.merged_into == person.id
    ]
    best = sql.execute(
        "SELECT best_round, game_id FROM appearances INDEXED BY best_rounds"
        " WHERE player = ? AND best_round IS NOT NULL ORDER BY best_round DESC LIMIT 1",
        (player,),
    ).fetchone()
    best_round, best_round_game = best or (None, None)
    timed = sql.execute(
        "SELECT game_id, reactions_ms FROM appearances INDEXED BY timed_games"
        " WHERE player = ? AND reactions_ms IS NOT NULL ORDER BY game_id DESC LIMIT ?",
        (player, CHARTED_GAMES),
    ).fetchall()
    by_game = {game_id: parsed(list[int], times) for game_id, times in reversed(timed)}
    recent = [time_ms for times in by_game.values() for time_ms in times][-RECENT_SLAPS:]
    reaction_ms = round(median(recent)) if len(recent) >= FEWEST_SLAPS else None
    form = [Form(game_id, round(median(times))) for game_id, times in by_game.items()]
    return Record(
        person.id,
        person.name or "",
        merged,
        last_game,
        best_round,
        best_round_game,
        reaction_ms,
        form,
        **parsed(dict[str, int], counts),
    )
